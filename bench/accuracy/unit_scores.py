"""The parts of the scoreboard of `monomers` and `units`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from random import Random

from board import Board, Line, Part, Row, run_scorer, share, table
from dna import Errors, dna, mutate, reverse_complement

ARRAYS = 60
UNITS = 100
MONOMERS = (4, 30)
LENGTHS = (60, 120, 171, 178, 359)
APART = (0.10, 0.30)
BETWEEN_COPIES = Errors(0.009, 0.001)
DELETED_SHARE = 0.2
FLANK = 500


class Planted:
    """A higher-order array in which some units lack a few monomers, but never the first or the last."""

    def __init__(self, seed: int, number: int) -> None:
        rng = Random(f"{seed} units {number}")
        self.length = rng.choice(LENGTHS)
        ancestor = dna(rng, self.length)
        half = rng.uniform(*APART) / 2
        size = rng.randint(*MONOMERS)
        classes = [mutate(rng, ancestor, Errors(0.95 * half, 0.05 * half)) for _ in range(size)]
        gaps = [sorted(rng.sample(range(1, size), 2)) for _ in range(3)]
        variants = [(*range(start), *range(end, size)) for start, end in gaps]
        self.words = [
            rng.choice(variants) if rng.random() < DELETED_SHARE else tuple(range(size)) for _ in range(UNITS)
        ]
        units = [mutate(rng, "".join(classes[i] for i in word), BETWEEN_COPIES) for word in self.words]
        self.letters = dna(rng, FLANK) + "".join(units) + dna(rng, FLANK)
        if number % 2:
            self.letters, self.words, units = reverse_complement(self.letters), self.words[::-1], units[::-1]
        self.borders = list(accumulate(map(len, units), initial=FLANK))

    def verdicts(self, rows: list[Row]) -> list[bool]:
        """For each inner unit: whether a row has its length and monomers, and a name of its like alone.

        Any start of the unit is right, so a row may lie beside its unit by the same amount throughout.
        """
        places = {int(row["start"]): row for row in rows}
        best: list[tuple[tuple[int, ...], str] | None] = []
        for start in places:
            if abs(start - self.borders[1]) > self.borders[2] - self.borders[0]:
                continue
            calls = [self.call(places, i, start - self.borders[1]) for i in range(1, UNITS - 1)]
            best = max(best, calls, key=lambda found: sum(call is not None for call in found))
        names: dict[tuple[int, ...], str] = {}
        for (word, name), _ in Counter(call for call in best if call).most_common():
            if word not in names and name not in names.values():
                names[word] = name
        return [call is not None and names.get(call[0]) == call[1] for call in best] or [False] * (UNITS - 2)

    def call(self, places: dict[int, Row], i: int, shift: int) -> tuple[tuple[int, ...], str] | None:
        slack = self.length // 8
        for start in range(self.borders[i] + shift - slack, self.borders[i] + shift + slack + 1):
            row = places.get(start)
            if row and abs(int(row["end"]) - self.borders[i + 1] - shift) <= slack:
                return (self.words[i], row["variant"]) if int(row["monomers"]) == len(self.words[i]) else None
        return None


def records(arrays: list[Planted]) -> Iterator[tuple[str, str]]:
    return ((str(number), array.letters) for number, array in enumerate(arrays))


def planted(board: Board) -> Iterator[Line]:
    arrays = [Planted(board.seed, number) for number in range(ARRAYS)]
    rows = board.rows("units", board.fasta("planted units", partial(records, arrays)))
    verdicts = []
    for number, array in enumerate(arrays):
        own = [row for row in rows if row["name"] == str(number)]
        marks = array.verdicts(own)
        found = Counter(row["variant"] for row in own).most_common(6)
        sizes = Counter(map(len, array.words))
        board.judge(
            sum(marks) > 0.95 * len(marks), f"planted units {number}", f"{sum(marks)}: {sizes}: got {found}"
        )
        verdicts += marks
    yield f"planted units of {MONOMERS[0]}-{MONOMERS[1]} monomers", "units right", share(verdicts)


def centromeres(board: Board) -> Iterator[Line]:
    *arrays, mean = table("\n".join(run_scorer("data/score_units.py", board.program)))
    source = f"{len(arrays)} human centromeres"
    for figure in ("cuts", "homogeneity", "completeness", "units", "rare"):
        yield source, f"mean `{figure}`", mean[figure]
    yield source, "least `units`", min(array["units"] for array in arrays)


PARTS = (Part("centromeres", centromeres), Part("planted", planted, needs_shared=False))
