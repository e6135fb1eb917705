"""dnaperiod_analyse_batch on one context with the default options, by the shape of the call."""

import ctypes
import random
import timeit
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p

from harness import Bench

# Sequences in a call, and the length of each.
SHAPES = [(1, 13), (1, 150), (1, 1600), (1, 100_000), (1, 10_000_000), (50_000, 150)]


def seconds_a_call(library: ctypes.CDLL, count: int, length: int, runs: int) -> float:
    draw = random.Random(1)
    letters = (c_char_p * count)(*(bytes(draw.choices(b"ACGT", k=length)) for _ in range(count)))
    lengths = (c_size_t * count)(*[length] * count)
    context, results = library.dnaperiod_context_new(), c_void_p()

    def call() -> None:
        if library.dnaperiod_analyse_batch(context, letters, lengths, c_size_t(count), byref(results)):
            raise SystemExit("dnaperiod_analyse_batch failed")
        library.dnaperiod_results_free(results)

    timer = timeit.Timer(call)
    calls, _ = timer.autorange()
    seconds = min(timer.repeat(runs, calls)) / calls
    library.dnaperiod_context_free(context)
    return seconds


def run(bench: Bench) -> None:
    library = ctypes.CDLL(str(bench.build.resolve() / "libdnaperiod.so"))
    library.dnaperiod_context_new.restype = POINTER(c_void_p)
    for count, length in SHAPES:
        seconds = seconds_a_call(library, count, length, bench.runs)
        rate = count * length / seconds / 1e6
        print(f"{count:>7,} x {length:>10,} bases {seconds * 1e6:14,.1f} us {rate:9.1f} Mbp/s")
