#!/usr/bin/env python3
"""Has the model of the FRAMEX_MODEL variables read legal texts through the sensor library.

Counts the proposals that the rules accept and refuse, with strict and with loose quotes, and checks
with code of its own that each accepted quote is in its source. Exits 1 if one is not.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PASSAGE_LENGTH = 600
CONTRACT_SLOTS = ["title", "party", "date", "governingLaw"]
CONTRACT_PROMPT = (
    "You read one passage of a contract. Reply with JSON rows of slot, quote and value for what it "
    "states: the contract's title, a party, a date, the governingLaw. Copy each quote from the "
    "passage letter for letter, and keep it short. Leave out what the passage does not state."
)
CLAUSE_PROMPT = (
    "You read one clause of a contract. {question} Reply with one JSON row: the slot is answer, "
    "the quote is the few words of the clause that decide it, copied letter for letter, and the "
    "value is Yes or No."
)


@dataclass
class Text:
    text: str
    prompt: str
    label: str | None = None


def passages(folder: Path) -> list[Text]:
    found = []
    for file in sorted(folder.glob("*.txt")):
        rest = file.read_bytes().decode()
        while rest.strip():
            end = rest.rfind(". ", 0, PASSAGE_LENGTH) + 1 or PASSAGE_LENGTH
            end = end if len(rest) > PASSAGE_LENGTH else len(rest)
            found.append(Text(rest[:end], CONTRACT_PROMPT))
            rest = rest[end:]
    return found


def clauses(file: Path) -> list[Text]:
    rows = [json.loads(line) for line in file.read_bytes().splitlines()]
    return [Text(row["clause"], CLAUSE_PROMPT.format(**row), row["answer"]) for row in rows]


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def program(texts: list[Text]) -> str:
    labelled = texts[0].label is not None
    slots = ["answer"] if labelled else CONTRACT_SLOTS
    value = {"enum": ["Yes", "No"]} if labelled else {"type": "string", "maxLength": 40}
    quote = {"type": "string", "maxLength": 80}  # a small model would copy the whole text
    fields = {"slot": {"enum": slots}, "quote": quote, "value": value}
    row = {"type": "object", "properties": fields, "required": list(fields)}
    rows = {"type": "array", "items": row, "maxItems": 1 if labelled else 2}
    schema = {"type": "object", "properties": {"rows": rows}, "required": ["rows"]}
    lines = ["world open.", f"legal[sensor#schema -> {literal(json.dumps(schema))}]."]
    lines += [f"legal[sensor#allows -> {literal(slot)}]." for slot in slots]
    for number, text in enumerate(texts):
        lines.append(
            f"{number}:sensor#Source[sensor#text -> {literal(text.text)}; sensor#kind -> legal; "
            f"sensor#prompt -> {number}; text -> {literal(text.prompt)}]."
        )
    return "\n".join(lines) + "\n"


def as_it_is(text: str) -> str:
    return text


def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def tenon_json(tenon: str, *arguments: str | Path) -> Any:
    command = [tenon, *arguments, "--library", "sensor", "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def measure(tenon: str, texts: list[Text], jobs: int, work: Path) -> dict[str, int]:
    rules, receipts, loose = work / "rules.fx", work / "receipts.fx", work / "loose.fx"
    rules.write_text(program(texts), encoding="utf-8")
    loose.write_text("legal[sensor#looseQuotes -> true].\n", encoding="utf-8")
    limits = [f"--max-actions={len(texts)}", f"--jobs={jobs}"]
    events = tenon_json(tenon, "tools", rules, "--receipts-out", receipts, *limits)["events"]
    proposed = sum(len(event.get("output", {}).get("rows", [])) for event in events)
    counts = {
        "texts": len(texts),
        "failed calls": sum(event["status"] == "failed" for event in events),
        "proposed": proposed,
        "accepted but absent": 0,
    }
    goal = "?T[sensor#accepted(?I) -> ?Value; sensor#quote(?I) -> ?Quote]"
    for mode, extra in (("strict", []), ("loose", [loose])):
        tidy = letters_and_digits if extra else as_it_is
        answer = tenon_json(tenon, "query", rules, receipts, *extra, goal)
        accepted = [
            (texts[int(row["T"])], json.loads(row["Quote"]), json.loads(row["Value"]))
            for row in answer.get("bindings", [])
        ]
        counts[f"{mode} accepted"] = len(accepted)
        counts[f"{mode} refused"] = proposed - len(accepted)
        counts["accepted but absent"] += sum(tidy(q) not in tidy(t.text) for t, q, _ in accepted)
        if texts[0].label is not None:
            counts[f"{mode} accepted and right"] = sum(t.label == v for t, _, v in accepted)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenon")
    parser.add_argument("--contracts", type=Path, help="a folder of .txt files")
    parser.add_argument("--clauses", type=Path, help="JSON Lines with question, clause and answer")
    parser.add_argument("--every", type=int, default=1, help="read only every Nth text")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    absent = 0
    for name, read in (("contracts", passages), ("clauses", clauses)):
        if path := getattr(arguments, name):
            with tempfile.TemporaryDirectory() as work:
                texts = read(path)[:: arguments.every]
                counts = measure(arguments.tenon, texts, arguments.jobs, Path(work))
            print(name, json.dumps(counts), flush=True)
            absent += counts["accepted but absent"]
    return 1 if absent else 0


if __name__ == "__main__":
    sys.exit(main())
