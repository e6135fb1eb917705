"""Prints the period and the strength of each sequence on the command line."""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_double, c_size_t, c_uint32, c_uint64, c_void_p


class Row(ctypes.Structure):
    """The first fields of dnaperiod_row. A client need declare no more than it reads."""

    _fields_ = (
        *((name, c_uint64) for name in ("size", "sequence", "start", "end", "valid_bases")),
        ("gc", c_double),
        ("period", c_uint32),
        ("monomer", c_uint32),
        ("strength", c_double),
    )


library = ctypes.CDLL("libdnaperiod.so.0")
library.dnaperiod_context_new.restype = POINTER(c_void_p)
library.dnaperiod_message.restype = c_char_p
library.dnaperiod_results_row.restype = POINTER(Row)


def periods(sequences: list[bytes]) -> list[tuple[int, float]]:
    count = len(sequences)
    letters = (c_char_p * count)(*sequences)
    lengths = (c_size_t * count)(*map(len, sequences))
    context, results = library.dnaperiod_context_new(), c_void_p()
    try:
        if library.dnaperiod_analyse_batch(context, letters, lengths, c_size_t(count), byref(results)):
            raise RuntimeError(library.dnaperiod_message(context).decode())
        rows = (library.dnaperiod_results_row(results, c_size_t(i)).contents for i in range(count))
        return [(row.period, row.strength) for row in rows]
    finally:
        library.dnaperiod_results_free(results)
        library.dnaperiod_context_free(context)


if __name__ == "__main__":
    for period, strength in periods([argument.encode() for argument in sys.argv[1:]]):
        print(f"period {period}, strength {strength:.2f}")
