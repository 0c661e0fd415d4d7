expect true: wilting[hy#askAbout(1) -> "drought"; hy#question(1) -> ?_].
expect true: wilting[hy#ruledOut(2) -> "it breaks a constraint"].
expect true: wilting[hy#ruledOut(3) -> "it does not lead to the observation"].
// A suggestion is no fact.
expect unknown: tomatoes[suffered -> ?_].
