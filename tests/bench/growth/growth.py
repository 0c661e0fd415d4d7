#!/usr/bin/env python3
"""Times `tenon` on workspaces of many shapes, each at one size and at ten times that size."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]


def each(count: int, text: Callable[[int], str], between: str = "") -> str:
    return between.join(text(i) for i in range(count))


def rules(text: str) -> Files:
    return {"rules/main.fx": "world closed.\n" + text}


def quotes(n: int) -> Files:
    cited = each(n, lambda i: f'// @source sources/p.md "Case {i} may cost {i}."\nc{i}:Case.\n')
    return rules(cited) | {"sources/p.md": each(n, lambda i: f"Case {i} may\ncost {i}.\n\n")}


def assignments(n: int) -> Files:
    backwards = each(n, lambda i: f" AND ?V{n - i} := ?V{n - i - 1} + 1")
    return rules(f"a[v -> 1]. a[w -> ?V{n}] <- a[v -> ?V0]{backwards}.")


def path(n: int) -> Files:
    body = each(n, lambda i: f"?V{i}[s{i} -> ?V{i + 1}]", " AND ")
    return rules(each(n, lambda i: f"a{i}[s{i} -> a{i + 1}].\n") + f"?V0:Start <- {body}.")


def alternatives(n: int) -> Files:
    return rules(f"a[v -> 3]. a:B <- a[v -> ?V] AND ({each(n, lambda i: f'?V = {i}', ' OR ')}).")


def files(n: int) -> Files:
    return rules("a:C0.") | {f"rules/{i}.fx": f"?X:C{i + 1} <- ?X:C{i}." for i in range(n)}


def classes(n: int) -> Files:
    return rules("a:C0.\n" + each(n, lambda i: f"C{i} extends C{i + 1}.\n"))


def strata(n: int) -> Files:
    return rules("a:A. b:C0.\n" + each(n, lambda i: f"?X:C{i + 1} <- ?X:A AND NOT ?X:C{i}.\n"))


def bands(n: int) -> Files:
    rule = "?X[band -> b{0}] <- ?X[v -> ?V] AND ?V >= {0}0 AND ?V <= {0}9.\n"
    return rules("a[v -> 3]. declare functional band.\n" + each(n, rule.format))


def texts(n: int) -> Files:
    return rules(
        "a[v -> 1].\n" + each(n, "a[t{} -> ?T] <- a[v -> ?V] AND ?T := text(?V).\n".format)
    )


def warnings(n: int) -> Files:
    return rules("a[v -> 1].\n" + each(n, "a[t{} -> ?T] <- a[v -> ?V] AND ?T := ?V / 0.\n".format))


def expectations(n: int) -> Files:
    return rules("?X:B <- ?X:A.\n" + each(n, "a{0}:A. expect true: a{0}:B.\n".format))


def case_files(n: int) -> Files:
    return rules("?X:B <- ?X:A.") | {
        f"cases/{i}.test.fx": f"a{i}:A. expect true: a{i}:B." for i in range(n)
    }


def receipts(n: int) -> Files:
    asking = 'external r(?X) using _llm[prompt -> "Rate it."] <- ?X:A.\n'
    receipt = '`r(a{0})`[tool#completed -> true; tool#status -> "succeeded"; result("n") -> {0}].\n'
    return rules(asking + each(n, "a{}:A.\n".format)) | {
        "tenon.json": '{"version": 1, "receipts": "run"}',
        "receipts/run.fx": "// tenon receipts 1\n" + each(n, receipt.format),
    }


def columns(n: int) -> Files:
    header = f"id,{each(n, 'c{}'.format, ',')},expect d\n"
    rows = each(20, lambda row: f"r{row},{each(n, str, ',')},yes\n")
    return rules("?X[d -> yes] <- ?X[c1 -> ?V] AND ?V > 0.") | {"cases/wide.csv": header + rows}


SHAPES: list[tuple[Callable[[int], Files], int]] = [
    (quotes, 2000),
    (assignments, 490),
    (path, 490),
    (alternatives, 400),
    (files, 1000),
    (classes, 2000),
    (strata, 1000),
    (bands, 1000),
    (texts, 1000),
    (warnings, 1000),
    (expectations, 3000),
    (case_files, 500),
    (receipts, 2000),
    (columns, 1000),
]


def busy_seconds(command: list[str]) -> float:
    """Processor time, the least of three runs."""
    times = []
    for _ in range(3):
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            raise SystemExit(f"failed: {' '.join(command)}")
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def measure(tenon: str, contents: Files) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in contents.items():
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(text)
        return [busy_seconds([tenon, command, folder]) for command in ("test", "check")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenon", help="the program to time")
    tenon = parser.parse_args().tenon
    print(f"{'shape':<14}{'size':>7}{'test':>16}{'check':>16}")
    for shape, size in SHAPES:
        pairs = zip(measure(tenon, shape(size)), measure(tenon, shape(size * 10)), strict=True)
        cells = "".join(f"{large:>8.2f} s x{large / small:<4.1f}" for small, large in pairs)
        print(f"{shape.__name__:<14}{size * 10:>7}{cells}", flush=True)


if __name__ == "__main__":
    main()
