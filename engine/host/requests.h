// Reading requests out of a session, and the order in which they are served.
#pragma once

#include "tool.h"

#include <set>

namespace tenon {

struct DerivedRequest {
    Request request;
    std::optional<Diagnostic> conflict; ///< a field has two values; `request` holds the first
};

DerivedRequest readRequest(const Session& session, const Value& id);

/// The `external` rule that asks for it, or once did.
Place requestingRule(const Session& session, const Value& id);

/// The names of all requests and tools that the program can ask for.
std::set<std::string> requestedNames(const Session& session);

/// The one value of `workflow[status]`, or nothing while the work goes on.
Result<std::optional<std::string>> workflowStatus(const Session& session);

/// The open requests. Kept up to date from what each receipt changed, since looking at them all
/// after each would make an episode's time quadratic.
class RequestQueue {
public:
    explicit RequestQueue(const Session& session);

    /// `served` has its receipt in `now`, and not yet in `before`.
    void update(const Session& before, const Session& now, const Value& served);

    // Once the workflow is `ending`, only requests with `tool#beforeEnd` count.
    std::size_t size(bool ending) const { return line(ending).size(); }
    std::vector<Value> front(std::size_t count, bool ending) const;
    /// A request of another name that has the same order as the first.
    std::optional<Value> rivalOfFirst(bool ending) const;

private:
    struct Entry {
        std::optional<Decimal> order;
        std::string name;
        std::vector<Value> arguments; ///< numbers, and all else as its printed form
        Value id;
    };
    struct Earlier {
        using is_transparent = void;
        bool operator()(const Entry& left, const Entry& right) const;
        bool operator()(const std::optional<Decimal>& order, const Entry& entry) const;
    };
    using Line = std::set<Entry, Earlier>;

    const Line& line(bool ending) const { return ending ? m_beforeEnd : m_all; }
    void review(const Session& session, const Value& id);

    Line m_all;
    Line m_beforeEnd;
    std::map<Value, Line::const_iterator> m_entries;
};

} // namespace tenon
