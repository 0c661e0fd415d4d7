#!/usr/bin/env python3
"""Measure `tenon impact` against brute force, and `tenon batch` against `tenon run`.

usage: cases.py TENON witnesses|batch [CHANGES]
"""

from __future__ import annotations

import json
import operator
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}
NUMBERS, KINDS = ("a", "b", "c"), ("x", "y", "z")
# Constants lie in 0..6, so these values show every way in which comparisons can come out.
GRID = [
    *product(
        *[[None, *range(-8, 16)]] * 2,
        [None, *range(-1, 8)],
        [None, *KINDS, "w"],
        [None, True, False],
    )
]
COLUMNS = (*NUMBERS, "kind", "flag")


@dataclass(frozen=True)
class Condition:
    subject: str  # a slot, "a+b", "a~b" or a helper class
    comparison: str = "="
    bound: int = 0
    negated: bool = False

    def slots(self) -> tuple[str, ...]:
        return (self.subject,) if self.subject in COLUMNS else ("a", "b")

    def text(self, mirrored: bool) -> str:
        negation = "NOT " if self.negated else ""
        if self.subject.startswith("H"):
            return f"{negation}?C:{self.subject}"
        if self.subject in ("kind", "flag"):
            value = (
                KINDS[self.bound % 3]
                if self.subject == "kind"
                else ("true", "false")[self.bound % 2]
            )
            return f"{negation}?C[{self.subject} -> {value}]"
        frame = "; ".join(f"{slot} -> ?{slot}" for slot in self.slots())
        left = "?a + ?b" if self.subject == "a+b" else f"?{self.subject[0]}"
        right = "?b" if self.subject == "a~b" else self.bound
        test = (
            f"{right} {MIRRORED[self.comparison]} {left}"
            if mirrored
            else f"{left} {self.comparison} {right}"
        )
        return f"?C[{frame}] AND {negation}{test}"

    def holds(self, case: tuple) -> bool:
        values = dict(zip(COLUMNS, case, strict=True))
        if self.subject in ("kind", "flag"):
            wanted = KINDS[self.bound % 3] if self.subject == "kind" else self.bound % 2 == 0
            return (values[self.subject] == wanted) != self.negated
        numbers = [values[slot] for slot in self.slots()]
        if None in numbers:
            return False
        left, right = numbers if self.subject == "a~b" else (sum(numbers), self.bound)
        return COMPARISONS[self.comparison](left, right) != self.negated


Policy = list[tuple[str, list[Condition]]]
ALL_CASES = (1 << len(GRID)) - 1


@cache
def cases_where(condition: Condition) -> int:
    """A set of cases of the grid, as the bits of a number."""
    values = operator.itemgetter(*[COLUMNS.index(slot) for slot in condition.slots()])
    truths = {
        key: "1" if condition.holds(case) else "0"
        for key, case in samples(condition.slots()).items()
    }
    return int("".join(map(truths.__getitem__, map(values, GRID))), 2)


@cache
def samples(slots: tuple[str, ...]) -> dict[object, tuple]:
    """One case for each combination of values in these slots."""
    values = operator.itemgetter(*[COLUMNS.index(slot) for slot in slots])
    return {values(case): case for case in GRID}


def random_condition(rng: random.Random, helpers: int) -> Condition:
    subject = rng.choice(
        [*COLUMNS, "a+b", "a~b", *[f"H{rng.randrange(helpers)}" for _ in range(3) if helpers]]
    )
    bound = 0 if subject == "a~b" else rng.randrange(6 if subject in ("kind", "flag") else 7)
    return Condition(subject, rng.choice([*COMPARISONS]), bound, rng.random() < 0.25)


def random_policy(rng: random.Random, rules: int) -> Policy:
    helpers = rules // 4
    heads = [f"H{index // 2}" for index in range(helpers * 2)] + [
        f"d{rng.randrange(6)}" for _ in range(rules // 2)
    ]
    return [
        (head, [random_condition(rng, min(index // 2, helpers)) for _ in range(rng.randint(2, 4))])
        for index, head in enumerate(heads)
    ]


def policy_text(policy: Policy, mirrored: bool = False) -> str:
    lines = ["world closed.", "Case { a: Integer, b: Integer, c: Integer, flag: Boolean }."]
    for head, body in policy:
        conclusion = f"?C:{head}" if head.startswith("H") else f"?C[decision -> {head}]"
        lines.append(
            f"{conclusion} <- ?C:Case AND {' AND '.join(each.text(mirrored) for each in body)}."
        )
    return "\n".join(lines) + "\n"


def decisions(policy: Policy) -> dict[str, int]:
    """For each decision, the cases of the grid that get it. Shares no code with the engine."""
    derived: dict[str, int] = {}
    for head, body in policy:
        cases = ALL_CASES
        for each in body:
            if each.subject.startswith("H"):
                cases &= derived[each.subject] ^ (ALL_CASES if each.negated else 0)
                continue
            cases &= cases_where(each)
        derived[head] = derived.get(head, 0) | cases
    return {head: cases for head, cases in derived.items() if head.startswith("d") and cases}


def changed(rng: random.Random, policy: Policy) -> Policy:
    index = rng.randrange(len(policy))
    head, body = policy[index]
    at = rng.randrange(len(body))
    old = body[at]
    new = rng.choice(
        [
            [],
            [replace(old, bound=old.bound + 1 if old.bound < 6 else 5)],
            [replace(old, comparison=rng.choice([*COMPARISONS]))],
            [replace(old, negated=not old.negated)],
            [old, random_condition(rng, 0)],
        ]
    )
    return [*policy[:index], (head, body[:at] + new + body[at + 1 :]), *policy[index + 1 :]]


def rewritten(rng: random.Random, policy: Policy) -> Policy:
    """The same decisions: conditions shuffled, `< n` as `<= n - 1`, and a rule split in two."""

    def reworded(each: Condition) -> Condition:
        fits = each.comparison == "<" and each.subject in (*NUMBERS, "a+b")
        return replace(each, comparison="<=", bound=each.bound - 1) if fits else each

    *rest, (head, body) = [
        (head, [reworded(each) for each in rng.sample(body, len(body))]) for head, body in policy
    ]
    return [
        *rest,
        *[(head, [*body, Condition("flag", negated=negated)]) for negated in (False, True)],
    ]


def is_true_witness(tenon: str, folder: Path, witness: dict) -> bool:
    (folder / "case.fx").write_text(witness["facts"])
    goal = f"{witness['subject']}[decision -> ?D]"
    old, new = (
        subprocess.run(
            [tenon, "query", folder / name, folder / "case.fx", goal],
            capture_output=True,
            check=True,
        ).stdout
        for name in ("old.fx", "new.fx")
    )
    return old != new


def measure_witnesses(tenon: str, folder: Path, changes: int) -> None:
    def impact(old: Policy, new: Policy, mirrored: bool) -> tuple[dict, float]:
        (folder / "old.fx").write_text(policy_text(old))
        (folder / "new.fx").write_text(policy_text(new, mirrored))
        command = [
            tenon,
            "impact",
            folder / "old.fx",
            folder / "new.fx",
            "--class",
            "Case",
            "--ask",
            "decision",
        ]
        start = time.perf_counter()
        output = subprocess.run([*command, "--json"], capture_output=True, check=False).stdout
        return json.loads(output), time.perf_counter() - start

    rng = random.Random(1)
    times: list[float] = []
    found = wrong_claims = inert = inert_proven = 0
    while len(times) < changes:
        old = random_policy(rng, 64)
        new = changed(rng, old)
        differ = decisions(old) != decisions(new)
        if not differ and inert >= changes // 2:
            continue
        result, seconds = impact(old, new, False)
        claims_none = result["exhaustive"] and not result["witnesses"]
        if differ:
            times.append(seconds)
            found += bool(result["witnesses"]) and is_true_witness(
                tenon, folder, result["witnesses"][0]
            )
            wrong_claims += claims_none
        else:
            inert += 1
            inert_proven += claims_none
    print(f"changes with a true witness: {found} of {changes}")
    print(f"wrongly called exhaustive: {wrong_claims}")
    print(f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    print(
        f"changes that alter nothing by brute force, and were proven so: {inert_proven} of {inert}",
        flush=True,
    )

    policies = [random_policy(rng, 64) for _ in range(changes // 4)]
    results = [impact(policy, rewritten(rng, policy), True)[0] for policy in policies]
    alarms, proofs = (
        sum(bool(each[key]) for each in results) for key in ("witnesses", "exhaustive")
    )
    print(f"harmless rewrites with a witness: {alarms} of {len(results)}; exhaustive: {proofs}")


def measure_batch(tenon: str, folder: Path) -> None:
    def report(name: str, *arguments: str | Path) -> None:
        # A child of this script would start out with the script's memory, so GNU time measures.
        command = ["time", "-f", "%e %U %S %M", tenon, *arguments]
        runs = [
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
            for _ in range(3)
        ]
        seconds, user, system, peak = min(
            [float(word) for word in run.stderr.split()[-4:]] for run in runs
        )
        print(
            f"{name}: {seconds:.2f} s, {user + system:.2f} s of processor, {peak / 1024:.0f} MB",
            flush=True,
        )

    rng = random.Random(2)
    rules = folder / "rules.fx"
    rules.write_text(policy_text(random_policy(rng, 200)))
    with (folder / "100000.csv").open("w") as few, (folder / "1000000.csv").open("w") as many:
        facts = ["?- ?C:Case[decision -> ?D].\n"]
        for table in (few, many):
            table.write(f"id,{','.join(COLUMNS)}\n")
        for row in range(1_000_000):
            values = ["" if value is None else str(value).lower() for value in rng.choice(GRID)]
            for table in (few, many) if row < 100_000 else (many,):
                table.write(f"r{row},{','.join(values)}\n")
            if row < 100_000:
                frame = "; ".join(
                    f"{slot} -> {value}"
                    for slot, value in zip(COLUMNS, values, strict=True)
                    if value
                )
                facts.append(f"r{row}:Case[{frame}].\n" if frame else f"r{row}:Case.\n")
    (folder / "facts.fx").write_text("".join(facts))
    report("run, 100000 rows", "run", rules, folder / "facts.fx")
    for rows in (100_000, 1_000_000):
        report(
            f"batch, {rows} rows",
            "batch",
            rules,
            "--cases",
            folder / f"{rows}.csv",
            "--class",
            "Case",
            "--ask",
            "decision",
        )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[2] == "batch":
            measure_batch(sys.argv[1], Path(scratch))
        else:
            measure_witnesses(
                sys.argv[1], Path(scratch), int(sys.argv[3]) if len(sys.argv) > 3 else 200
            )
