"""Simulated arrays with little divergence and any period: each should be one row, with its ends."""

from collections.abc import Iterator
from functools import partial
from random import Random

from board import Board, Line, count, is_near
from dna import Errors, any_scale, dna, mutate, tandem, unit
from spans import Span, by_record, longest, show, within

ARRAYS = 2500
PERIODS = (2, 20_000)
COPIES = (2, 10)
LEAST_BASES = 300
FLANK = 1000
ERRORS = Errors(0.03, 0.003)
PERIOD_TOLERANCE = 0.02
END_TOLERANCE = 20


def records(seed: int) -> Iterator[tuple[str, str]]:
    """Each is named for its number, and its array's length and period, as in 7_1710_171."""
    rng = Random(f"{seed} planted")
    for number in range(ARRAYS):
        period = any_scale(rng, *PERIODS)
        length = max(LEAST_BASES, any_scale(rng, COPIES[0] * period, COPIES[1] * period))
        array = mutate(rng, tandem(unit(rng, period), length), ERRORS)
        yield f"{number}_{len(array)}_{period}", dna(rng, FLANK) + array + dna(rng, FLANK)


def lines(board: Board) -> Iterator[Line]:
    fasta = board.fasta("planted arrays", partial(records, board.seed))
    found = by_record(board.rows("arrays", fasta))
    with fasta.open() as text:
        names = [line[1:-1] for line in text if line.startswith(">")]

    verdicts: dict[str, list[bool]] = {}
    for name in names:
        _, length, period = map(int, name.split("_"))
        array = Span(FLANK, FLANK + length, period, period)
        rows = within(array, found[name])
        row = longest(rows)
        has_period = is_near(str(row.period), period, PERIOD_TOLERANCE)
        end_error = max(abs(row.start - array.start), abs(row.end - array.end))
        marks = {
            f"one row, with `period` within {PERIOD_TOLERANCE:.0%}": len(rows) == 1 and has_period,
            f"both ends within {END_TOLERANCE} bases": end_error <= END_TOLERANCE,
            "no false `monomer`": row.monomer == row.period,
        }
        board.judge(all(marks.values()), f"{fasta.name} {name}", f"{array}: got {show(rows)}")
        for figure, is_right in marks.items():
            verdicts.setdefault(figure, []).append(is_right)
    for figure, marked in verdicts.items():
        yield f"planted arrays, period {PERIODS[0]}-{PERIODS[1]}; errors {ERRORS}", figure, count(marked)
