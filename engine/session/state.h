// What a session holds. For the files of this folder only.
#pragma once

#include "engine/eval/model.h"
#include "origins.h"
#include "session.h"

namespace tenon {

/// The annotations of each annotated fact, as indexes into `Program::annotations`.
using AnnotationIndex = std::map<Fact, std::vector<std::size_t>>;

/// Cheap to copy. A change works on a copy, which takes the original's place if all goes well.
struct Session::State {
    eval::Model model;
    Origins origins;
    std::shared_ptr<const Program> program = std::make_shared<Program>();
    std::shared_ptr<const AnnotationIndex> annotated = std::make_shared<AnnotationIndex>();
    Limits limits;
    std::shared_ptr<const Diagnostics> warnings = std::make_shared<Diagnostics>();
    Statistics work; ///< of the last load or change

    const store::Database& database() const { return model.database(); }
    /// Nothing if the fact does not hold.
    std::optional<store::Row> findHolding(const Fact& fact) const;
    bool isGiven(const store::Row& row) const;
    void setProgram(Program next);
};

/// Runs `work`, and returns what interrupted it, if anything did.
std::optional<Diagnostic> interruptionOf(const std::function<void()>& work);

} // namespace tenon
