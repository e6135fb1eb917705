"""How far `dnaperiod trf` agrees with Tandem Repeats Finder on real DNA."""

import subprocess
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from board import Board, Line, Part
from dna import read_fasta

NUMBERS = (
    "2 7 7 80 10 50 500",
    "2 5 7 80 10 50 2000",
    "2 7 7 80 10 50 10",  # RepeatMasker
    "2 3 5 75 20 33 7",  # RepeatMasker
    "2 5 5 80 10 10 500",  # straglr
)
OVERLAP = 0.8


class Tract(NamedTuple):
    start: int
    end: int
    period: int
    score: int

    def shared(self, other: "Tract") -> int:
        return min(self.end, other.end) - max(self.start, other.start)


def tracts(text: str) -> list[Tract]:
    rows = (line.split(" ", 8) for line in text.splitlines() if not line.startswith("@"))
    return sorted(Tract(int(f[0]) - 1, int(f[1]), int(f[2]), int(f[7])) for f in rows)


def masked(rows: list[Tract]) -> set[int]:
    return {position for row in rows for position in range(row.start, row.end)}


def best_only(rows: list[Tract]) -> list[Tract]:
    """By falling score, each row that overlaps none that is kept."""
    kept: list[Tract] = []
    taken: set[int] = set()
    for row in sorted(rows, key=lambda row: (-row.score, row.period)):
        if taken.isdisjoint(range(row.start, row.end)):
            kept.append(row)
            taken.update(range(row.start, row.end))
    return kept


def has_twin(row: Tract, ours: list[Tract]) -> bool:
    length = row.end - row.start
    near = ours[bisect_left(ours, (row.start - length,)) : bisect_left(ours, (row.end,))]
    return any(
        o.period == row.period and row.shared(o) >= OVERLAP * max(length, o.end - o.start) for o in near
    )


def agreement(theirs: list[Tract], ours: list[Tract]) -> str:
    """TRF's bases that we mask, our bases that it masks, and its best rows that we have."""
    a, b, best = masked(theirs), masked(ours), best_only(theirs)
    shares = (len(a & b) / len(a), len(a & b) / len(b), sum(has_twin(row, ours) for row in best) / len(best))
    return "; ".join(f"{share:.3f}" for share in shares)


def output(fasta: Path, numbers: str, *program: str | Path) -> str:
    # Debian's trf exits with 253 after -ngs.
    return subprocess.run(
        [*program, fasta, *numbers.split(), "-h", "-ngs"], stdout=subprocess.PIPE, text=True
    ).stdout


def lines(label: str, genome: str, start: int, end: int, board: Board) -> Iterator[Line]:
    fasta = board.fasta(f"trf {label}", lambda: [("part", read_fasta(board.genome(genome))[0][1][start:end])])
    for numbers in NUMBERS:
        kept = fasta.with_suffix(f".{numbers.replace(' ', '.')}.txt")
        if not kept.exists():
            kept.write_text(output(fasta, numbers, "trf"))
        ours = tracts(output(fasta, numbers, board.program, "trf"))
        yield (
            f"{label}, `{numbers}`",
            "its bases; our bases; its rows",
            agreement(tracts(kept.read_text()), ours),
        )


PARTS = (
    Part("chrX", partial(lines, "chrX 20-25 Mb", "human chrX", 20_000_000, 25_000_000), needs_shared=False),
    Part(
        "falciparum",
        partial(lines, "P. falciparum chromosome 1", "P. falciparum", 0, 10**6),
        needs_shared=False,
    ),
)
