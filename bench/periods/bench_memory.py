"""Peak memory on ten times the usual input, which comes through a pipe and so sets the pace."""

import subprocess

from harness import Bench, Word


def piped(bench: Bench, label: str, source: list[Word], bases: int, *options: Word) -> None:
    with subprocess.Popen([str(word) for word in source], stdout=subprocess.PIPE) as generator:
        assert generator.stdout is not None
        bench.time(label, [bench.program, "-q", *options], bases, stdin=generator.stdout.fileno())


def run(bench: Bench) -> None:
    bases = int(31_000_000_000 * bench.scale)
    # Reach changes the memory by kilobytes here, and a short one lets the CPU finish in minutes.
    piped(
        bench, "ten genomes, CPU, -p 500", bench.generator("genome", bases), bases, "--backend=cpu", "-p500"
    )
    if bench.has_gpu:
        piped(bench, "ten genomes, GPU", bench.generator("genome", bases), bases, "--backend=cuda")
    bases = int(15_000_000_000 * bench.scale)
    piped(bench, f"{bases // 150:,} reads of 150 bases", bench.generator("reads", bases, 150), bases)
