#!/usr/bin/env python3
"""Times the explanations of very deep, wide and shared proofs through `tenon serve`."""

import argparse
import json
import subprocess
import time
from collections.abc import Callable

Case = tuple[str, str, str]  # the program, a fact that it derives, and one that this rests on


def chain(size: int) -> Case:
    links = "".join(f"n{i}[next -> n{i + 1}].\n" for i in range(size))
    return f"n0:Seen. ?B:Seen <- ?A:Seen[next -> ?B].\n{links}", f"n{size}:Seen", "n0:Seen"


def counter(size: int) -> Case:
    rule = f"c[at -> ?M] <- c[at -> ?N] AND ?N < {size} AND ?M := ?N + 1."
    return f"c[at -> 0]. {rule}", f"c[at -> {size}]", "c[at -> 0]"


def ladder(size: int) -> Case:
    """As a tree, this proof would double with every rung."""
    links = "".join(f"n{i}[next -> n{i + 1}].\n" for i in range(size // 2))
    rules = "".join(
        f"?B:{side} <- ?A:Left[next -> ?B] AND ?A:Right.\n" for side in ("Left", "Right")
    )
    return f"n0:Left. n0:Right.\n{rules}{links}", f"n{size // 2}:Left", "n0:Left"


def total(size: int) -> Case:
    items = "".join(f"i{i}[price -> 1].\n" for i in range(size))
    rule = "all[total -> ?S] <- ?S := sum{?P | ?I[price -> ?P]}."
    return f"{rule}\n{items}", f"all[total -> {size}]", "i0[price -> 1]"


def annotated(size: int) -> Case:
    program, goal, leaf = chain(size)
    notes = "".join(f'annotate n{i}[next -> n{i + 1}] source "survey".\n' for i in range(size))
    return program + notes, goal, leaf


def measure(tenon: str, shape: Callable[[int], Case], size: int) -> None:
    program, goal, leaf = shape(size)
    with subprocess.Popen(
        [tenon, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:

        def send(command: str, **fields: object) -> str:
            assert server.stdin and server.stdout
            started = time.perf_counter()
            server.stdin.write(json.dumps({"command": command, **fields}).encode() + b"\n")
            server.stdin.flush()
            line = server.stdout.readline()
            seconds = time.perf_counter() - started
            assert json.loads(line)["ok"], line[:300]
            return f"{command} {seconds:.2f} s"

        send("load_begin")
        lines = f"world closed.\n{program}".splitlines(keepends=True)
        for start in range(0, len(lines), 10_000):
            send("load_chunk", source="".join(lines[start : start + 10_000]))
        times = [
            send("load_commit"),
            send("explain", fact=goal),
            send("explain_graph", fact=goal),
            send("dependents", fact=leaf),
        ]
    print(f"{shape.__name__:10}", ", ".join(times), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenon", help="the program to measure")
    parser.add_argument("--size", type=int, default=100_000, help="facts in each proof")
    arguments = parser.parse_args()
    for shape in (chain, ladder, total, annotated, counter):
        measure(arguments.tenon, shape, arguments.size)


if __name__ == "__main__":
    main()
