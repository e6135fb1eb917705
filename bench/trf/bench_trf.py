"""dnaperiod trf on one thread, beside Tandem Repeats Finder."""

import gzip

from harness import SHARED, Bench

ARGUMENTS = (2, 7, 7, 80, 10, 50, 500, "-h", "-ngs")
DEBIANS_STATUS = 253


def run(bench: Bench) -> None:
    inputs = {"chrX": bench.chrx.path}
    if (file := SHARED / "data/arrays/hs_cenX.fa.gz").exists():
        inputs["centromere X"] = bench.folder / "cenX.fa"
        inputs["centromere X"].write_bytes(gzip.decompress(file.read_bytes()))
    for label, path in inputs.items():
        bench.time(label, [bench.program, "trf", path, *ARGUMENTS, "--threads", 1])
        if peer := bench.peer("trf"):
            bench.time("  Tandem Repeats Finder", [peer, path, *ARGUMENTS], good_status=DEBIANS_STATUS)
