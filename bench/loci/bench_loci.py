"""dnaperiod loci on 10,000 real repeats of chrX at 30 x, beside samtools view."""

import subprocess
from collections.abc import Iterator
from random import Random

from harness import Bench

LOCI, DEPTH, READ_LENGTH = 10_000, 30, 15_000
ERRORS = {"HiFi": 0.003, "nanopore": 0.05}
# Five levels, mostly the highest, as binned HiFi has them.
QUALITIES = b"+" * 8 + b"5" * 16 + b"?" * 24 + b"I" * 32 + b"~" * 176


def read_of(letters: str, start: int, rate: float, rng: Random) -> tuple[str, str]:
    """Its CIGAR and bases. Errors are substitutions, insertions and deletions alike."""
    cigar, parts, at = [], [], start
    while at < start + READ_LENGTH:
        same = 1 + int(rng.expovariate(rate))
        kind = rng.choice("MID")
        cigar.append(f"{same + 1}M" if kind == "M" else f"{same}M1{kind}")
        parts.append(letters[at : at + same] + ("" if kind == "D" else rng.choice("ACGT")))
        at += same + (kind != "I")
    return "".join(cigar), "".join(parts)


def sam_lines(name: str, letters: str, start: int, end: int, rate: float) -> Iterator[str]:
    rng = Random(1)
    yield f"@SQ\tSN:{name}\tLN:{len(letters)}\n"
    for at in range(start, min(end, len(letters) - 2 * READ_LENGTH), READ_LENGTH // DEPTH):
        cigar, bases = read_of(letters, at, rate, rng)
        quality = rng.randbytes(len(bases)).translate(QUALITIES).decode()
        yield f"r{at}\t{rng.choice((0, 16))}\t{name}\t{at + 1}\t60\t{cigar}\t*\t0\t0\t{bases}\t{quality}\n"


def run(bench: Bench) -> None:
    samtools, genome = bench.peer("samtools"), bench.chrx.path
    if samtools is None:
        return
    found = bench.cached(
        f"repeats-{bench.chrx.bases}.bed",
        [bench.program, "arrays", "--min-length", 24, "--format", "bed", genome],
    )
    rows = [line.split()[:3] for line in found.read_text().splitlines()]
    rows = [row for row in rows if row[0] == rows[0][0]][-int(LOCI * bench.scale) :]
    bed = bench.folder / "loci.bed"
    bed.write_text("".join("\t".join(row) + "\n" for row in rows))
    subprocess.run([samtools, "faidx", genome], check=True)
    letters = "".join(genome.read_text().split(">")[1].splitlines()[1:])
    for kind, rate in ERRORS.items():
        bam = bench.folder / f"{kind}-{bench.chrx.bases}.bam"
        if not bam.with_suffix(".bam.csi").exists():
            sam = "".join(sam_lines(rows[0][0], letters, int(rows[0][1]), int(rows[-1][2]), rate))
            subprocess.run(
                [samtools, "view", "--write-index", "-o", bam, "-"], input=sam, text=True, check=True
            )
        for threads in (1, 2):
            bench.time(
                f"{kind}, {threads} thread(s)",
                [
                    bench.program,
                    "loci",
                    "-t",
                    threads,
                    "-R",
                    bed,
                    "--reference",
                    genome,
                    "--alleles",
                    "alleles.tsv",
                    bam,
                ],
            )
            bench.time("  samtools view", [samtools, "view", "-@", threads - 1, "-M", "-L", bed, bam])
