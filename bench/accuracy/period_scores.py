"""How often `periods` is right, how often it invents a period, and what its confidence is worth."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random

from board import GENOMES, SHARED, Board, Line, Part, Row, is_among, is_near, run_scorer, share, truth_table
from dna import MarkovChain, dna, read_fasta, reverse_complement
from known_faults import known_faults
from simulations import EXPERIMENTS, Experiment, two_arrays

SURE = 0.9
# The lengths of DNA without a period, and how many records of each are drawn.
NULL_SIZES = ((150, 20_000), (1_000, 5_000), (10_000, 2_000), (100_000, 200), (10_000_000, 2))
WINDOW = 20_000
WINDOWS_PER_ARRAY = 20
TRUTH_TABLES = ("truth.tsv", "truth_species.tsv")


def is_sure(row: Row) -> bool:
    return row.get("confidence", "NA") != "NA" and float(row["confidence"]) >= SURE


@dataclass
class Calls:
    """Gathers every call whose truth is known, to judge the confidence."""

    right_if_sure: list[bool] = field(default_factory=list)
    sure_if_clean: list[bool] = field(default_factory=list)

    def add(self, row: Row, is_right: bool, is_clean: bool) -> None:
        self.right_if_sure += [is_right] * is_sure(row)
        self.sure_if_clean += [is_sure(row)] * is_clean

    def lines(self, source: str) -> Iterator[Line]:
        yield source, f"calls with a confidence of {SURE} or more that are right", share(self.right_if_sure)
        yield source, "clean arrays that get such a call", share(self.sure_if_clean)


def known_answers(board: Board) -> Iterator[Line]:
    for truth in TRUTH_TABLES:
        for line in run_scorer("data/score.py", board.program, SHARED / "data" / truth):
            if line.startswith("miss"):
                board.miss(truth, line.removeprefix("miss: "))
            else:
                kind, _, result = line.removesuffix(" right").partition(": ")
                yield f"real {kind} of `{truth}`", "`period` and `monomer` right", result

    yield known_faults(board, "periods")

    calls, rows = Calls(), cache(board.rows)
    for case in (case for truth in TRUTH_TABLES for case in truth_table(truth)):
        found = rows("-p", case["max_period"], SHARED / "data" / case["file"])
        row = next(row for row in found if row["name"] == case["record"])
        calls.add(
            row, all(is_among(row[key], case[key]) for key in ("period", "monomer")), case["set"] == "arrays"
        )
    yield from calls.lines("those real arrays and reads")


def titled(experiment: Experiment, seed: int) -> Iterator[tuple[str, str]]:
    """Each record is named for its truth, as in 1026|855/171."""
    for case in experiment.draw(seed):
        yield f"{'|'.join(map(str, case.periods))}/{case.monomer:g}", case.letters


def simulated(board: Board) -> Iterator[Line]:
    calls = Calls()
    for experiment in EXPERIMENTS:
        name = f"{experiment.name}; errors {experiment.errors}"
        right, listed = [], []
        for row in board.rows(board.fasta(name, partial(titled, experiment, board.seed))):
            periods, monomer = row["name"].split("/")
            has_monomer = (
                row["monomer"] == row["period"] if monomer == "0" else is_among(row["monomer"], monomer)
            )
            right.append(is_among(row["period"], periods) and has_monomer)
            top = row["top_periods"].split(",")
            listed.append(all(any(is_among(x, truth) for x in top) for truth in periods.split("|")))
            calls.add(row, right[-1], experiment.is_clean)
        yield name, "`period` and `monomer` right", share(right)
        if experiment.model is two_arrays:
            yield name, "both in `top_periods`", share(listed)
    yield from calls.lines("those simulations")


def without_period(board: Board, source: str) -> Iterator[tuple[str, str]]:
    draw: Callable[[Random, int], str] = (
        MarkovChain(board.genome(source)).draw
        if source in GENOMES
        else lambda rng, length: dna(
            rng, length, rng.uniform(*((0.05, 0.2) if "AT" in source else (0.2, 0.7)))
        )
    )
    rng = Random(f"{board.seed} {source}")
    return (("none", draw(rng, length)) for length, records in NULL_SIZES for _ in range(records))


def false_calls(board: Board) -> Iterator[Line]:
    for source in ("random DNA, 20-70% GC", "random DNA, 80-95% AT", *GENOMES):
        name = f"Markov chain of {source}" if source in GENOMES else source
        rows = board.rows(board.fasta(name, partial(without_period, board, source)))
        yield name, "false calls", f"{sum(row['period'] != 'NA' for row in rows)} of {len(rows):,}"


def disturbed_windows(seed: int) -> Iterator[tuple[str, str]]:
    """Windows of the real arrays, each followed by itself trimmed, and by its reverse complement."""
    rng = Random(seed)
    for file in sorted((SHARED / "data/arrays").glob("*.fa.gz")):
        [(name, letters)] = read_fasta(file)
        starts = range(0, max(1, len(letters) - WINDOW + 1), WINDOW)
        for start in rng.sample(starts, min(len(starts), WINDOWS_PER_ARRAY)):
            window = letters[start : start + WINDOW]
            for variant in (window, window[rng.randint(1, 64) :], reverse_complement(window)):
                yield f"{name.split()[0]}:{start}", variant


def steadiness(board: Board) -> Iterator[Line]:
    def agree(a: Row, b: Row) -> bool:
        return all(
            a[key] == b[key] or (b[key] != "NA" and is_near(a[key], int(b[key])))
            for key in ("period", "monomer")
        )

    rows = board.rows(board.fasta("windows", partial(disturbed_windows, board.seed)))
    pairs = [(rows[i], rows[i + change]) for i in range(0, len(rows), 3) for change in (1, 2)]
    name = "20 kb windows of the real arrays, trimmed by 1-64 bases or reversed"
    yield name, "the call stays", share(agree(*pair) for pair in pairs)
    warned = (not any(map(is_sure, pair)) for pair in pairs if not agree(*pair))
    yield name, f"where it changes, both have a confidence under {SURE}", share(warned)


PARTS = (
    Part("known", known_answers),
    Part("steadiness", steadiness),
    Part("simulated", simulated, needs_shared=False),
    Part("false", false_calls, needs_shared=False),
)
