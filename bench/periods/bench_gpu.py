"""Whole runs on the GPU, on plain and on compressed input."""

from harness import Bench, Input


def run(bench: Bench) -> None:
    if not bench.has_gpu:
        print("no GPU")
        return
    genome = bench.genome
    threads = bench.info["threads"]
    bench.time("starting and leaving CUDA", [bench.program, "info"])
    bench.time_program("real genome", bench.real_genome)
    for window in ("100k", "10k", "1k"):
        bench.time_program(f"real genome, -w {window}", bench.real_genome, "-w", window)
    bench.time_program("real 10 kb reads", bench.real_reads)
    bench.time_program("satellite", bench.generated("satellite", 3_100_000_000))

    for suffix, packer, unpacker in (
        (".gz", ["igzip", "-c", "-T", threads], ["igzip", "-dc"]),
        (".bgz", ["bgzip", "-c", "-l", "2", "-@", threads], ["bgzip", "-dc", "-@", threads]),
    ):
        packed = Input(bench.cached(genome.path.name + suffix, [*packer, genome.path]), genome.bases)
        floor = bench.time(" ".join(unpacker), [*unpacker, packed.path], genome.bases)
        seconds = bench.time_program(f"genome{suffix}", packed)
        bench.note(f"{seconds / floor:.2f} x the time of {unpacker[0]}")
