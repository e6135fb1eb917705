#!/usr/bin/env python3
"""Prints the tables of docs/accuracy.md that set `arrays` beside the other finders on PATH."""

import argparse
import shutil
import sys
from pathlib import Path

from board import SHARED, Board
from dna import read_fasta
from genome_scores import CHRX, FALCIPARUM, MIN_LENGTH, Stretch, dnaperiod, score
from peers import PEERS, Job, Peer
from spans import Span

FIGURES = ("trf_rows", "false", "dispersed", "strand", "shift", "planted_5", "planted_15", "planted_25")
STRETCHES = {"chrX": CHRX, "falciparum": FALCIPARUM}


def score_peer(board: Board, stretch: Stretch, peer: Peer) -> dict[str, float]:
    [(_, letters)] = read_fasta(stretch.fasta(board))
    a, c, g, t = map(letters.upper().count, "ACGT")

    def find(fasta: Path) -> list[Span]:
        rows = peer.run(Job(fasta, (c + g) / (a + c + g + t), board.folder))
        return [row for row in rows if row.length >= MIN_LENGTH]

    figures = score(board, stretch, find)
    return {name: x for name, x in figures.items() if peer.gives_periods or not name.startswith("planted")}


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    programs = ["dnaperiod", *PEERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dnaperiod", type=Path, help="the program to measure")
    parser.add_argument("--only", action="append", choices=programs, help="only this program; repeatable")
    parser.add_argument("--stretch", choices=STRETCHES, help="only this DNA")
    parser.add_argument("--folder", type=Path, default=Path("build/accuracy"), help="keeps the input")
    parser.add_argument("--seed", type=int, default=1, help="another seed shuffles and plants differently")
    options = parser.parse_args()
    if not SHARED.exists():
        sys.exit(f"no {SHARED}, which holds the scorer")
    if not shutil.which("trf"):
        sys.exit("no trf on PATH, whose repeats every program is held against")
    options.folder.mkdir(parents=True, exist_ok=True)

    board = Board(options.dnaperiod.resolve(), options.folder.resolve(), options.seed)
    for stretch in [STRETCHES[options.stretch]] if options.stretch else STRETCHES.values():
        print_row(stretch.name, *(f"`{name}`" for name in FIGURES))
        print("|---|" + "--:|" * len(FIGURES))
        for program in options.only or programs:
            peer = PEERS.get(program)
            if peer and peer.missing:
                print(f"no {' or '.join(peer.missing)} on PATH: {program} is left out", file=sys.stderr)
                continue
            figures = score_peer(board, stretch, peer) if peer else score(board, stretch, dnaperiod(board))
            print_row(program, *(f"{figures[name]:.3f}" if name in figures else "NA" for name in FIGURES))
        print()


if __name__ == "__main__":
    main()
