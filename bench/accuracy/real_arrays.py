"""`arrays` on real satellites, gene arrays and reads whose answers are known."""

from collections.abc import Iterator

from board import SHARED, Board, Line, Row, count, is_among, truth_table
from dna import read_fasta
from spans import Span, by_record, covered, longest, show, span_of, within

DATA = SHARED / "data"
ARRAY_TOLERANCE = 0.02
READ_TOLERANCE = 0.025
LEAST_COVER = 0.9
ANNOTATED = ("mix_chm13_14p", "mix_hg002_13p_a")
LONG_SATELLITE = 20_000


def with_rows(board: Board, cases: list[Row]) -> list[tuple[Row, list[Span]]]:
    found = by_record(board.rows("arrays", *sorted({DATA / case["file"] for case in cases})))
    return [(case, found[case["record"]]) for case in cases]


def has_unit(board: Board, case: Row, rows: list[Span], tolerance: float) -> bool:
    """Whether the longest row has the period and the monomer of the case."""
    row = longest(rows)
    is_right = (
        bool(rows)
        and is_among(str(row.period), case["period"], tolerance)
        and is_among(str(row.monomer), case["monomer"], tolerance)
    )
    description = f"period {case['period']}/{case['monomer']}: got {show(rows)}"
    return board.judge(is_right, case["record"], description)


def species(board: Board) -> Iterator[Line]:
    verdicts = []
    for case, rows in with_rows(board, truth_table("truth_species.tsv")):
        [(_, letters)] = read_fasta(DATA / case["file"])
        cover = longest(rows).length / len(letters)
        description = f"one row covers {cover:.1%} of {len(letters)} bases: got {show(rows)}"
        is_whole = board.judge(cover >= LEAST_COVER, case["record"], description)
        verdicts.append(has_unit(board, case, rows, ARRAY_TOLERANCE) and is_whole)
    figure = f"one row covers {LEAST_COVER:.0%}, with `period` and `monomer` right"
    yield "real arrays of `truth_species.tsv`", figure, count(verdicts)


def long_arrays(board: Board) -> Iterator[Line]:
    arrays = with_rows(board, [case for case in truth_table("truth.tsv") if case["set"] == "arrays"])
    source = "real arrays of `truth.tsv`"
    right = (has_unit(board, case, rows, ARRAY_TOLERANCE) for case, rows in arrays)
    yield source, "`period` and `monomer` of the longest row right", count(right)
    whole = (
        board.judge(len(rows) == 1, case["record"], f"one row: got {show(rows)}") for case, rows in arrays
    )
    yield source, "one row", count(whole)
    yield source, "most rows for one array", str(max(len(rows) for _, rows in arrays))


def variant_identity(board: Board) -> Iterator[Line]:
    """Centromere 8 mixes variants of its unit, whose monomers are 0.995 identical to their classes."""
    rows = board.rows("arrays", DATA / "arrays/hs_cen8.fa.gz")
    row = max(rows, key=lambda row: span_of(row).length, default={"identity": "no row"})
    yield "human centromere 8", "`identity` of the longest row", row["identity"]


def reads(board: Board) -> Iterator[Line]:
    cases = [case for case in truth_table("truth.tsv") if case["file"].startswith("reads/rca_")]
    right = (has_unit(board, case, rows, READ_TOLERANCE) for case, rows in with_rows(board, cases))
    yield "rolling-circle reads", "`period` of the longest row right", count(right)


def annotated(board: Board) -> Iterator[Line]:
    for name in ANNOTATED:
        rows = list(map(span_of, board.rows("arrays", DATA / f"mixed/{name}.fa.gz")))
        covers, transitions = [], []
        for line in (DATA / f"mixed/{name}.bed").read_text().splitlines():
            _, start, end, kind = line.split("\t")
            place = Span(int(start), int(end))
            if kind.startswith("ct"):
                transitions.append(place)
            elif kind.lower().startswith(("hsat1", "hsat3")) and place.length >= LONG_SATELLITE:
                covers.append(covered(place, rows) / place.length)
                description = f"{kind} {place} is {covers[-1]:.1%} covered: got {show(within(place, rows))}"
                board.judge(covers[-1] >= 0.99, name, description)
        taken = sum(covered(place, rows) for place in transitions) / sum(p.length for p in transitions)
        source = f"acrocentric short arm `{name}`"
        yield source, "least cover of an HSat1 or HSat3 array of 20 kb or more", f"{min(covers):.1%}"
        yield source, "cover of the transition regions", f"{taken:.1%}"
