#!/usr/bin/env python3
"""Runs two builds of dnaperiod on one corpus, and prints what differs and the time of each.

Files, standard output, messages and exit status all count. Its own status is 1 if anything differs.
"""

import argparse
import itertools
import os
import re
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import corpus

SHARED = Path(__file__).resolve().parents[3] / "shared"

# A quicker job times little but the start of the process, and is listed only if it differs.
LEAST_SECONDS = 0.03
SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Outcome:
    outputs: dict[str, bytes]
    seconds: float


def run(program: Path, line: str, inputs: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        status = subprocess.run(
            f"exec {shlex.quote(str(program.resolve()))} {line} >stdout 2>stderr",
            shell=True,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            env={**os.environ, "IN": str(inputs)},
        ).returncode
        seconds = time.perf_counter() - start
        outputs = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    outputs["stderr"] = re.sub(rb", [\d.]+ s\n", b"\n", outputs["stderr"])
    outputs["exit status"] = str(status).encode()
    return Outcome(outputs, seconds)


def describe(name: str, old: bytes, new: bytes) -> str:
    """How many lines only one side has, and where the first difference lies."""
    old_lines, new_lines = old.split(b"\n"), new.split(b"\n")
    pairs = enumerate(itertools.zip_longest(old_lines, new_lines, fillvalue=b"(no line)"), 1)
    number, pair = next((number, pair) for number, pair in pairs if pair[0] != pair[1])
    start = max(0, len(os.path.commonprefix(pair)) - SHOWN_CHARACTERS)
    was, now = (line[start : start + 2 * SHOWN_CHARACTERS].decode(errors="replace") for line in pair)
    lost, gained = set(old_lines) - set(new_lines), set(new_lines) - set(old_lines)
    return (
        f"    {name}: {len(lost)} of {len(old_lines)} lines lost, {len(gained)} gained; at line {number}\n"
        f"      was {was}\n      now {now}"
    )


def compare(job: corpus.Job, options: argparse.Namespace, inputs: Path) -> bool:
    """Prints one job's result, and returns whether the builds agree."""
    line = f"{job.line} --backend {options.backend}"
    old, new = run(options.old, line, inputs), run(options.new, line, inputs)
    differences = [
        describe(name, was, now)
        for name in sorted(old.outputs | new.outputs)
        if (was := old.outputs.get(name, b"(no file)")) != (now := new.outputs.get(name, b"(no file)"))
    ]
    old_seconds, new_seconds = old.seconds, new.seconds
    if not differences and max(old_seconds, new_seconds) < LEAST_SECONDS:
        return True
    # The two take turns, so that a busy spell of the machine falls on both.
    for _ in range(options.runs - 1):
        new_seconds = min(new_seconds, run(options.new, line, inputs).seconds)
        old_seconds = min(old_seconds, run(options.old, line, inputs).seconds)
    verdict = "DIFFERS" if differences else "same"
    times = f"{old_seconds:8.3f}{new_seconds:8.3f}{new_seconds / old_seconds:7.2f}"
    print(f"{verdict:<8}{times}  {job.label}", *differences, sep="\n", flush=True)
    return not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the earlier program")
    parser.add_argument("new", type=Path, help="the later one")
    parser.add_argument("--backend", choices=["cpu", "cuda", "auto"], default="cpu")
    parser.add_argument("--runs", type=int, default=3, help="the time is the least of this many")
    parser.add_argument("--large", type=Path, action="append", default=[], help="a genome to run on too")
    parser.add_argument("--only", default="", help="only jobs whose label matches this pattern")
    parser.add_argument("--shared", type=Path, default=SHARED, help="the folder of public test data")
    parser.add_argument("--allow-differences", action="store_true", help="end with status 0 even so")
    options = parser.parse_args()

    jobs = list(corpus.generated_jobs())
    if options.shared.is_dir():
        jobs += corpus.shared_jobs(options.shared.resolve())
    else:
        print(f"SKIPPED: the jobs on public data; there is no {options.shared}")
    for path in options.large:
        jobs += corpus.large_jobs(path)
    jobs = [job for job in jobs if re.search(options.only, job.label)]

    with tempfile.TemporaryDirectory() as inputs:
        corpus.generate(Path(inputs))
        print(f"{'':<8}{'old, s':>8}{'new, s':>8}{'ratio':>7}  job")
        agreeing = sum(compare(job, options, Path(inputs)) for job in jobs)
    print(f"{len(jobs) - agreeing} of {len(jobs)} jobs differ")
    raise SystemExit(agreeing != len(jobs) and not options.allow_differences)


if __name__ == "__main__":
    main()
