"""Whole runs of the DNA profile."""

from harness import Bench


def run(bench: Bench) -> None:
    runs = [("cpu", 300_000), ("cuda", 3_000_000)] if bench.has_gpu else [("cpu", 300_000)]
    for backend, bases in runs:
        array = bench.generated("satellite", bases)
        label = f"all pairs of a {array.bases / 1e6:g} Mb satellite, {backend}"
        seconds = bench.time_program(label, array, "profile", "-s", "1", "-p", "all", "--backend", backend)
        bench.note(f"{array.bases**2 / seconds:.3g} pairs a second")
    bench.time_program("chrX with the defaults", bench.chrx, "profile")
