"""dnaperiod annotate beside arrays on real DNA, and its growth with the number of families."""

from random import Random

from harness import CHRX_COPIES, Bench, Input

ARRAYS_IN_RECORD = 7


def many_families(bench: Bench, arrays: int) -> Input:
    """Each array has a unit of its own, of 10 to 226 bases."""
    rng = Random(1)

    def array() -> str:
        unit = "".join(rng.choices("ACGT", k=int(10 * 2 ** rng.uniform(0, 4.5))))
        return "".join(rng.choices("ACGT", k=60)) + unit * max(3, 130 // len(unit) + 1)

    records = ["".join(array() for _ in range(ARRAYS_IN_RECORD)) for _ in range(arrays // ARRAYS_IN_RECORD)]
    path = bench.folder / f"families-{arrays}.fa"
    path.write_text("".join(f">{i}\n{letters}\n" for i, letters in enumerate(records)))
    return Input(path, sum(map(len, records)))


def run(bench: Bench) -> None:
    genomes = {f"{CHRX_COPIES} x chrX": bench.real_genome}
    if satellites := bench.real_satellites:
        genomes["mixed genome"] = bench.mixed_genome(satellites)
    for label, genome in genomes.items():
        bench.time_program(f"arrays, {label}", genome, "arrays")
        bench.time_program(f"annotate, {label}", genome, "annotate", "-o", "annotation")
    for arrays in (int(140_000 * bench.scale), int(1_400_000 * bench.scale)):
        bench.time_program(
            f"{arrays:,} families", many_families(bench, arrays), "annotate", "-o", "annotation"
        )
