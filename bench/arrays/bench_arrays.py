"""dnaperiod arrays on real DNA, since its time depends on the content. Generated input only shows growth."""

import gzip
from pathlib import Path

from harness import CHRX_COPIES, SHARED, Bench, Input

ARRAYS = ("arrays", "--min-length=24")
SATELLITE_SHARE = 0.06


def real_satellites(bench: Bench) -> Input | None:
    files = sorted((SHARED / "data/arrays").glob("*.fa.gz"))
    if not files:
        print(f"no {SHARED}: the lines on real satellites are left out")
        return None
    path = bench.folder / "satellites.fa"
    path.write_bytes(b"".join(gzip.decompress(file.read_bytes()) for file in files))
    return Input(path, sum(len(line) for line in path.read_text().splitlines() if not line.startswith(">")))


def mixed_genome(bench: Bench, satellites: Input) -> Input:
    """About as long as the genome of chrX alone."""
    chrx = bench.chrx
    of_chrx = round(CHRX_COPIES * (1 - SATELLITE_SHARE))
    of_satellites = max(1, round(CHRX_COPIES * chrx.bases * SATELLITE_SHARE / satellites.bases))
    parts: list[Path] = []
    for i in range(of_chrx):
        is_due = (i + 1) * of_satellites // of_chrx > i * of_satellites // of_chrx
        parts += [chrx.path, satellites.path] if is_due else [chrx.path]
    bases = of_chrx * chrx.bases + of_satellites * satellites.bases
    return Input(bench.cached(f"mixed-{bases}.fa", ["cat", *parts]), bases)


def beside_fastan(bench: Bench, label: str, data: Input) -> None:
    seconds = bench.time_program(f"{label}, one thread", data, *ARRAYS, "--backend=cpu", "-t", 1)
    if fastan := bench.peer("FasTAN"):
        fastan_seconds = bench.time("FasTAN", [fastan, "-T1", data.path, "fastan"], data.bases)
        bench.note(f"dnaperiod is {fastan_seconds / seconds:.1f} x as fast")


def run(bench: Bench) -> None:
    beside_fastan(bench, "chrX", bench.chrx)
    genomes = {f"{CHRX_COPIES} x chrX": bench.real_genome}
    if satellites := real_satellites(bench):
        beside_fastan(bench, "real satellites", satellites)
        genomes["mixed genome"] = mixed_genome(bench, satellites)
    for backend in ("cpu", "cuda") if bench.has_gpu else ("cpu",):
        for label, genome in genomes.items():
            bench.time_program(f"{label}, {backend}", genome, *ARRAYS, f"--backend={backend}")
    bench.time_program(f"report of {CHRX_COPIES} x chrX", bench.real_genome, "report")
    bench.time_program("10 kb reads of that genome", bench.real_reads, *ARRAYS)
    for bases in (10_000_000, 100_000_000):
        bench.time_program(
            f"one generated satellite of {bases:,} bases", bench.generated("satellite", bases), *ARRAYS
        )
