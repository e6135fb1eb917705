#!/usr/bin/env python3
"""Prints the table of docs/accuracy.md: how often dnaperiod is right."""

import argparse
import sys
from pathlib import Path

import period_scores
from board import SHARED, Board

PARTS = {"periods": period_scores.lines}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dnaperiod", type=Path, help="the program to measure")
    parser.add_argument("--only", choices=PARTS, help="measure this command alone")
    parser.add_argument("--folder", type=Path, default=Path("build/accuracy"), help="keeps the input")
    parser.add_argument("--seed", type=int, default=1, help="another seed draws other records")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if not SHARED.exists():
        print(f"no {SHARED}: the lines on real arrays and known cases are left out", file=sys.stderr)

    board = Board(options.dnaperiod.resolve(), options.folder.resolve(), options.seed)
    print("| command | input | figure | result |\n|---|---|---|--:|")
    for command in [options.only] if options.only else PARTS:
        for line in PARTS[command](board):
            print(f"| `{command}` | {' | '.join(line)} |", flush=True)


if __name__ == "__main__":
    main()
