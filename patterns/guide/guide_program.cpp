#include "guide_program.h"

#include "engine/workspace/builtin_files.h"

namespace tenon {

const Session& guideProgram()
{
    static const Session program = [] {
        Sources sources;
        for (const std::string name : {"catalogue.fx", "questions.fx", "guide.fx"}) {
            const std::string_view text = builtinFile("patterns/guide/" + name).value();
            sources.push_back(makeSource(name, std::string(text)));
        }
        return Session::load(sources).value();
    }();
    return program;
}

std::vector<std::string> textsAt(const Session& session, const Value& subject,
                                 std::string_view slot)
{
    std::vector<std::string> texts;
    for (const Value& value : session.values(subject, slot))
        texts.push_back(value.text());
    return texts;
}

std::string textAt(const Session& session, const Value& subject, std::string_view slot)
{
    const std::vector<std::string> texts = textsAt(session, subject, slot);
    return texts.empty() ? std::string() : texts.front();
}

int numberAt(const Session& session, const Value& subject, std::string_view slot)
{
    return static_cast<int>(session.values(subject, slot).at(0).asInteger());
}

bool isMember(const Session& session, const Value& subject, std::string className)
{
    return session.truthOf(Fact::member(subject, std::move(className))) == Truth::True;
}

} // namespace tenon
