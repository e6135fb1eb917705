#!/usr/bin/env python3
"""Prints the table of docs/accuracy.md: how often dnaperiod is right."""

import argparse
import sys
from pathlib import Path

import array_scores
import period_scores
import trf_agreement
import unit_scores
from board import SHARED, Board

COMMANDS = {
    "periods": period_scores.PARTS,
    "arrays": array_scores.PARTS,
    "units": unit_scores.PARTS,
    "trf": trf_agreement.PARTS,
}
PARTS = {f"{command}/{part.name}": (command, part) for command, parts in COMMANDS.items() for part in parts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dnaperiod", type=Path, help="the program to measure")
    parser.add_argument(
        "--only",
        action="append",
        choices=[*COMMANDS, *PARTS],
        metavar="PART",
        help="measure only this, and may be repeated: %(choices)s",
    )
    parser.add_argument("--misses", action="store_true", help="list what was missed, on standard error")
    parser.add_argument("--folder", type=Path, default=Path("build/accuracy"), help="keeps the input")
    parser.add_argument("--seed", type=int, default=1, help="another seed draws other records")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if not SHARED.exists():
        print(f"no {SHARED}: the lines on real arrays and known cases are left out", file=sys.stderr)

    board = Board(options.dnaperiod.resolve(), options.folder.resolve(), options.seed, options.misses)
    print("| command | input | figure | result |\n|---|---|---|--:|")
    for name, (command, part) in PARTS.items():
        is_chosen = not options.only or command in options.only or name in options.only
        if is_chosen and (SHARED.exists() or not part.needs_shared):
            for line in part.lines(board):
                print(f"| `{command}` | {' | '.join(line)} |", flush=True)


if __name__ == "__main__":
    main()
