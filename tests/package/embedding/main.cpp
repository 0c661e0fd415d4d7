#include <engine/session/session.h>

#include <iostream>

int main()
{
    const auto rules =
        tenon::makeSource("rules.fx", "world open. ?X:Adult <- ?X[age -> ?A] AND ?A >= 18.");
    tenon::Session session = tenon::Session::load({rules}).value();
    if (session.add(tenon::makeSource("case.fx", "applicant[age -> 34].")))
        std::cout << session.print(session.ask("?X:Adult").value().rows.at(0).at(0)) << '\n';
}
