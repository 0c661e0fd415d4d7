// A loaded program, with facts and goals given as text.
#pragma once

#include "engine/explain/proof.h"

#include <QString>

namespace tenon::test {

struct Fixture {
    explicit Fixture(const QString& program)
        : session(Session::load({makeSource("t.fx", program.toStdString())}).value())
    {}

    Fact fact(const QString& text) const
    {
        return readFact(session, makeSource("fact", text.toStdString())).value();
    }

    CheckedGoal goal(const QString& text) const
    {
        return readGoal(session, makeSource("goal", text.toStdString())).value();
    }

    Session session;
};

inline QString qt(const std::string& text)
{
    return QString::fromStdString(text);
}

} // namespace tenon::test
