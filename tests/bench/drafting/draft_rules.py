#!/usr/bin/env python3
"""Has the model of the FRAMEX_MODEL variables draft rules, and counts how the drafts fare.

Each sentence is drafted three ways: freely with terse feedback, freely with feedback that names the
fix, and held to the grammar. The cases sit on both sides of each condition.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

RULES = """world open.
Order { total: Integer, items: Integer, member: Boolean, fragile: Boolean, shipping: Way }.
free:Way. express:Way. courier:Way.
"""
MANIFEST = {"version": 1, "decisions": [{"class": "Order", "slots": ["shipping"]}]}
WAYS = {
    "terse": ["--guided", "no", "--terse"],
    "names the fix": ["--guided", "no"],
    "guided": ["--guided", "yes"],
}
# The sentence, its conclusion, a case that it covers, and cases that it does not.
TASKS = [
    (
        "An order with a total above 100 gets free shipping.",
        "free",
        "total -> 101",
        ["total -> 100"],
    ),
    ("A fragile order is shipped by courier.", "courier", "fragile -> true", ["fragile -> false"]),
    (
        "An order of at least 12 items is shipped express.",
        "express",
        "items -> 12",
        ["items -> 11"],
    ),
    (
        "An order of a member with a total above 40 gets free shipping.",
        "free",
        "member -> true; total -> 41",
        ["member -> false; total -> 41", "member -> true; total -> 40"],
    ),
    (
        "An order that is not fragile and has fewer than 3 items is shipped express.",
        "express",
        "fragile -> false; items -> 2",
        ["fragile -> true; items -> 2", "fragile -> false; items -> 3"],
    ),
]


def write_workspace(folder: Path, way: str, covered: str, others: list[str]) -> None:
    cases = [f"yes:Order[{covered}]. expect true: yes[shipping -> {way}]."]
    cases += [
        f"no{n}:Order[{facts}]. expect unknown: no{n}[shipping -> ?_]."
        for n, facts in enumerate(others)
    ]
    files = {
        "tenon.json": json.dumps(MANIFEST),
        "rules/orders.fx": RULES,
        "cases/orders.test.fx": "\n".join(cases),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenon", help="the program to run")
    parser.add_argument("--way", action="append", choices=WAYS, help="only these ways")
    arguments = parser.parse_args()
    tenon = arguments.tenon
    ways = {name: WAYS[name] for name in arguments.way or WAYS}
    tally: Counter[tuple[str, str]] = Counter()
    for sentence, *task in TASKS:
        for name, flags in ways.items():
            with tempfile.TemporaryDirectory() as folder:
                write_workspace(Path(folder), *task)
                command = [tenon, "draft", folder, "--request", sentence, "--by", "Bench", "--json"]
                run = subprocess.run(command + flags, capture_output=True, text=True, check=False)
            draft = (
                json.loads(run.stdout) if run.stdout else {"outcome": run.stderr, "attempts": []}
            )
            tally[name, f"{draft['outcome']} at attempt {len(draft['attempts'])}"] += 1
            print(f"{name}: {sentence} {draft['outcome']}", flush=True)
            for attempt in draft["attempts"]:
                print(f"    {attempt['rule']!r}\n        {attempt['feedback']}", flush=True)
    for (name, outcome), count in sorted(tally.items()):
        print(f"{name}: {count} of {len(TASKS)} {outcome}")


if __name__ == "__main__":
    main()
