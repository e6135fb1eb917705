"""dnaperiod spectrum on one thread: a chromosome, its windows, and short reads."""

from harness import Bench


def run(bench: Bench) -> None:
    options = ("spectrum", "--backend", "cpu", "-t", 1)
    for isa in bench.instruction_sets:
        bench.time_program(f"spectrum, chrX, {isa}", bench.chrx, *options, isa=isa)
    bench.time_program("spectrum -w 10k, chrX", bench.chrx, *options, "-w", "10k")
    reads = bench.generated("reads", 30_000_000, 150)
    bench.time_program("spectrum --pool, reads of 150 bases", reads, *options, "--pool")
    bench.time_program("spectrum, reads of 150 bases", reads, *options)
