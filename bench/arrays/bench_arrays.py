"""dnaperiod arrays on real DNA, since its time depends on the content. Generated input only shows growth."""

from harness import CHRX_COPIES, Bench, Input

ARRAYS = ("arrays", "--min-length=24")


def beside_fastan(bench: Bench, label: str, data: Input) -> None:
    seconds = bench.time_program(f"{label}, one thread", data, *ARRAYS, "--backend=cpu", "-t", 1)
    if fastan := bench.peer("FasTAN"):
        fastan_seconds = bench.time("FasTAN", [fastan, "-T1", data.path, "fastan"], data.bases)
        bench.note(f"dnaperiod is {fastan_seconds / seconds:.1f} x as fast")


def run(bench: Bench) -> None:
    beside_fastan(bench, "chrX", bench.chrx)
    genomes = {f"{CHRX_COPIES} x chrX": bench.real_genome}
    if satellites := bench.real_satellites:
        beside_fastan(bench, "real satellites", satellites)
        genomes["mixed genome"] = bench.mixed_genome(satellites)
    for backend in ("cpu", "cuda") if bench.has_gpu else ("cpu",):
        for label, genome in genomes.items():
            bench.time_program(f"{label}, {backend}", genome, *ARRAYS, f"--backend={backend}")
    bench.time_program(f"report of {CHRX_COPIES} x chrX", bench.real_genome, "report")
    bench.time_program("10 kb reads of that genome", bench.real_reads, *ARRAYS)
    for bases in (10_000_000, 100_000_000):
        bench.time_program(
            f"one generated satellite of {bases:,} bases", bench.generated("satellite", bases), *ARRAYS
        )
