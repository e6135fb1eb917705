"""Whole runs of the DNA profile."""

import itertools

from harness import Bench


def run(bench: Bench) -> None:
    runs = [("cpu", 300_000), ("cuda", 3_000_000)] if bench.has_gpu else [("cpu", 300_000)]
    # A perfect match nearby ends a window's search, so only in random DNA is every pair compared.
    for (backend, bases), kind in itertools.product(runs, ("satellite", "random")):
        array = bench.generated(kind, bases)
        label = f"all pairs of {array.bases / 1e6:g} Mb, {kind}, {backend}"
        seconds = bench.time_program(label, array, "profile", "-s", "1", "-p", "all", "--backend", backend)
        bench.note(f"{array.bases**2 / seconds:.3g} pairs a second")
    bench.time_program("chrX with the defaults", bench.chrx, "profile")
