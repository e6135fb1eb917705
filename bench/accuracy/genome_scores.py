"""`arrays` on ordinary DNA: how many of TRF's repeats it finds, what it invents, and how steadily."""

import importlib.util
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from board import SHARED, Board, Line
from dna import read_fasta
from spans import Span, covered, merged, show, span_of, within

import trf

Finder = Callable[[Path], list[Span]]

MIN_LENGTH = 24
TRF_MAX_PERIOD = 500
# What the shared scorer gives a finder, in its order, and how many bases it cuts off for `shift`.
INPUTS = ("real", "false", "dispersed", "strand", "shift", "planted_5", "planted_15", "planted_25")
SHIFT = 37


@dataclass(frozen=True)
class Stretch:
    """Of the first record of a genome."""

    name: str
    genome: str
    start: int = 0
    end: int | None = None

    def fasta(self, board: Board) -> Path:
        def records() -> Iterator[tuple[str, str]]:
            yield "stretch", read_fasta(board.genome(self.genome))[0][1][self.start : self.end]

        return board.fasta(self.name, records)


CHRX = Stretch("chrX 20-25 Mb", "human chrX", 20_000_000, 25_000_000)
OTHER_CHRX = Stretch("chrX 45-50 Mb", "human chrX", 45_000_000, 50_000_000)
FALCIPARUM = Stretch("P. falciparum chromosome 1", "P. falciparum")
CHRX_START = Stretch("chrX 0-10 Mb", "human chrX", 0, 10_000_000)


def shared_scorer(board: Board) -> Any:
    """A fresh copy of the module data/score_arrays.py, which runs TRF only once for each input."""
    spec = importlib.util.spec_from_file_location("score_arrays", SHARED / "data/score_arrays.py")
    assert spec and spec.loader
    scorer: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    scorer.trf = lambda file: [repeat.span for repeat in trf.repeats(file, TRF_MAX_PERIOD, board.folder)]
    return scorer


def score(board: Board, stretch: Stretch, find: Finder) -> dict[str, float]:
    """The shared scorer's figures. Its usage text defines them."""
    scorer = shared_scorer(board)
    real = scorer.read(stretch.fasta(board), 0, None)
    if board.shows_misses:
        return score_with_misses(board, stretch, scorer, find, real)
    return dict(scorer.score(find, real, board.seed))


def score_with_misses(
    board: Board, stretch: Stretch, scorer: Any, find: Finder, real: str
) -> dict[str, float]:
    """The scorer gives only totals, so this listens in on it, and keeps each input that it makes."""
    files = {name: stretch.fasta(board).with_suffix(f".{name}.fa") for name in INPUTS}
    found: dict[str, list[Span]] = {}
    planted: list[list[Span]] = []
    plant = scorer.plant

    def find_and_keep(file: Path) -> list[Span]:
        name = INPUTS[len(found)]
        found[name] = find(shutil.copy(file, files[name]))
        return found[name]

    def plant_and_keep(*arguments: object) -> object:
        letters, truth = plant(*arguments)
        planted.append([Span(*array) for array in truth])
        return letters, truth

    def miss(figure: str, file: str, description: str) -> None:
        board.miss(f"{figure} {files[file].name}", description)

    scorer.plant = plant_and_keep
    figures: dict[str, float] = scorer.score(find_and_keep, real, board.seed)

    rows, end = found["real"], len(real)
    for repeat in scorer.trf(files["real"]):
        near = within(repeat, rows)
        if 2 * covered(repeat, merged(near)) < repeat.length:
            miss("trf_rows", "real", f"{repeat}: got {show(near)}: {real[repeat.start : repeat.end][:80]}")
    for row in found["false"]:
        miss("false", "false", str(row))
    for row in found["dispersed"]:
        miss("dispersed (or false)", "dispersed", str(row))
    moved_back = {
        "strand": [row._replace(start=end - row.end, end=end - row.start) for row in found["strand"]],
        "shift": [row._replace(start=row.start + SHIFT, end=row.end + SHIFT) for row in found["shift"]],
    }
    for figure, others in moved_back.items():
        differing = {row[:3] for row in rows} ^ {row[:3] for row in others}
        for place in merged(Span(*row) for row in differing):
            miss(figure, "real", f"{show(within(place, rows))} becomes {show(within(place, others))}")
    for figure, truth in zip(INPUTS[-len(planted) :], planted, strict=True):
        for array in truth:
            near = within(array, found[figure])
            if not scorer.recovered([array], near):
                miss(figure, figure, f"{array}: got {show(near)}")
    return figures


def dnaperiod(board: Board) -> Finder:
    return lambda file: list(map(span_of, board.rows("arrays", "--min-length", str(MIN_LENGTH), file)))


def scored(stretch: Stretch, board: Board) -> Iterator[Line]:
    for figure, value in score(board, stretch, dnaperiod(board)).items():
        yield stretch.name, f"`{figure}`", f"{value:.3f}"


def long_repeats(board: Board) -> Iterator[Line]:
    fasta = CHRX_START.fasta(board)
    standard = merged(
        repeat.span
        for repeat in trf.repeats(fasta, 2000, board.folder)
        if repeat.span.length >= 200 and repeat.copies >= 3 and repeat.percent_matches >= 80
    )
    rows = list(map(span_of, board.rows("arrays", fasta)))
    total = 0
    for place in standard:
        near = within(place, rows)
        total += (bases := covered(place, near))
        if bases < 0.9 * place.length:
            board.miss(fasta.name, f"{place}: {place.length - bases} bases left out by {show(near)}")
    share = total / sum(place.length for place in standard)
    yield CHRX_START.name, "bases of TRF's long, clear repeats that lie in rows", f"{share:.1%}"
