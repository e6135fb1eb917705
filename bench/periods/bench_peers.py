"""One thread on human chrX, beside the peers that are on PATH."""

from harness import Bench, Input, Word

# The longest period that FasTAN finds.
FASTAN_REACH = 30_000

# Debian's trf 4.09 ends a whole run with this status.
TRF_DONE = 253


def slow_peers(bench: Bench) -> None:
    """These take minutes on all of chrX, so they get its first 2 Mb."""
    lines = bench.chrx.path.read_text()[:2_030_000].splitlines()
    part = Input(bench.folder / "chrX-part.fa", sum(map(len, lines[1:])))
    part.path.write_text("\n".join(lines) + "\n")
    bench.time_program("dnaperiod, first 2 Mb", part, "-t", 1)
    if trf := bench.peer("trf"):
        command: list[Word] = [trf, part.path, 2, 7, 7, 80, 10, 50, 2000, "-h", "-ngs"]
        bench.time("trf, first 2 Mb", command, part.bases, good_status=TRF_DONE)
    if tidehunter := bench.peer("TideHunter"):
        bench.time("TideHunter, first 2 Mb", [tidehunter, "-t", 1, part.path], part.bases)


def run(bench: Bench) -> None:
    chrx = bench.chrx
    fastan = bench.peer("FasTAN")
    fastan_seconds = bench.time("FasTAN", [fastan, "-T1", chrx.path, "fastan"], chrx.bases) if fastan else 0
    for isa in [name for name in bench.instruction_sets if name.startswith("avx")] or [""]:
        for reach in (6000, FASTAN_REACH):
            options = ("--backend", "cpu", "-t", 1, "-p", reach)
            seconds = bench.time_program(f"dnaperiod -p {reach} {isa}", chrx, *options, isa=isa)
            if fastan:
                bench.note(f"{fastan_seconds / seconds:.1f} x FasTAN")
    slow_peers(bench)
