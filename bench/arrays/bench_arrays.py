"""dnaperiod arrays: one thread beside FasTAN, then whole genomes, satellites and reads on all threads."""

from harness import SHARED, Bench


def run(bench: Bench) -> None:
    chrx = bench.chrx
    seconds = bench.time_program("chrX, one thread", chrx, "arrays", "--backend=cpu", "-t", 1)
    if fastan := bench.peer("FasTAN"):
        fastan_seconds = bench.time("FasTAN", [fastan, "-T1", chrx.path, "fastan"], chrx.bases)
        bench.note(f"dnaperiod is {fastan_seconds / seconds:.1f} x as fast")

    for backend in ("cpu", "cuda") if bench.has_gpu else ("cpu",):
        bench.time_program(f"genome, {backend}", bench.genome, "arrays", f"--backend={backend}")
    bench.time_program("one satellite", bench.generated("satellite", 100_000_000), "arrays")
    bench.time_program("10 kb reads", bench.generated("reads", 300_000_000, 10_000), "arrays")
    if centromeres := sorted((SHARED / "data/arrays").glob("*_cen*.fa.gz")):
        command = [bench.program, "arrays", "-q", "-t", "1", *centromeres]
        bench.time(f"{len(centromeres)} real centromeres, one thread", [str(word) for word in command])
