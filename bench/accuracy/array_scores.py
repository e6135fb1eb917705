"""The parts of the scoreboard of `arrays`."""

from collections.abc import Iterator
from functools import partial

import planted_arrays
import real_arrays
from board import Board, Line, Part
from genome_scores import CHRX, FALCIPARUM, MIN_LENGTH, OTHER_CHRX, long_repeats, scored
from known_faults import known_faults


def cases(board: Board) -> Iterator[Line]:
    yield known_faults(board, "arrays", "--min-length", str(MIN_LENGTH))


PARTS = (
    Part("chrX", partial(scored, CHRX)),
    Part("other-chrX", partial(scored, OTHER_CHRX)),
    Part("falciparum", partial(scored, FALCIPARUM)),
    Part("long-repeats", long_repeats, needs_shared=False),
    Part("cases", cases),
    Part("planted", planted_arrays.lines, needs_shared=False),
    Part("species", real_arrays.species),
    Part("real", real_arrays.long_arrays),
    Part("identity", real_arrays.variant_identity),
    Part("reads", real_arrays.reads),
    Part("annotated", real_arrays.annotated),
)
