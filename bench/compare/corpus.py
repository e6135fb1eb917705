"""The input and the command lines on which two builds are compared."""

import gzip
import random
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LINE_LENGTH = 60
SEQUENCE_COMMANDS = ("periods", "histogram -p 300", "arrays", "profile", "spectrum", "report")

# Each job is a line for the shell, after the program's name. It runs in an empty folder; $IN holds the input.
GENERATED_JOBS = """
periods $IN/genome.fa --summary s.json --multiqc s_mqc.json
periods $IN/genome.fa.gz -w 10k
periods $IN/genome.fa.bgz -w 1k -s 700 -p 500 --min-identity 0.9
periods --method classic -t 1 $IN/genome.fa $IN/small.fa --with-filename
periods -p 50k --min-period 7 -r chr1:4M-4.4M -r chr2 $IN/genome.fa
periods -R $IN/regions.bed $IN/genome.fa
periods -R $IN/regions.bed $IN/genome.fa.gz
periods $IN/long.fq
periods $IN/short.fq -o out.tsv
periods --no-header --raw-names <$IN/small.fa
histogram $IN/genome.fa $IN/small.fa
histogram -p 200 --min-period 10 -w 5k $IN/genome.fa
arrays $IN/genome.fa --mask masked.fa --consensus units.fa
arrays $IN/genome.fa.gz --format bed --min-length 24 -p 2000
arrays $IN/genome.fa --format gff3 -R $IN/regions.bed --mask masked.fa
arrays $IN/long.fq --min-period 10 --with-filename
arrays $IN/short.fq --mask masked.fa
profile $IN/genome.fa
profile $IN/small.fa -s 1 -w 40 -p all --both-strands
profile $IN/genome.fa -w 200 --format bedgraph -R $IN/regions.bed
profile $IN/long.fq --quantiles
profile $IN/small.fa --against $IN/long.fq -w 100 -s 1k --top 5
series -w 50 $IN/numbers.txt
series -w 20 $IN/bins.bedgraph --top 3
series -w 20 $IN/bins.csv --column depth --quantiles -r chr2:1-50k
spectrum $IN/genome.fa $IN/small.fa
spectrum $IN/genome.fa -w 20k --signal WW --signal GC --lags 20-200
spectrum $IN/short.fq $IN/long.fq --pool --with-filename
spectrum $IN/small.fa --full --range 9-12
report $IN/genome.fa -o page.html
report $IN/small.fa --top 3
report $IN/genome.fa -w 300k -p 1000
report $IN/long.fq
periods $IN/absent.fa
periods -r chr1:99M $IN/genome.fa
arrays -r chr9 $IN/small.fa
series -w 1M $IN/numbers.txt
periods -p 0
"""

LARGE_JOBS = (
    "periods",
    "periods -w 10k",
    "histogram",
    "arrays",
    "profile --quantiles",
    "spectrum",
    "report",
)


@dataclass(frozen=True)
class Job:
    label: str
    line: str


class Simulator:
    """Seeded sequence, with tandem arrays of many kinds."""

    def __init__(self) -> None:
        self.random = random.Random(1)

    def dna(self, length: int) -> str:
        return self.random.randbytes(length).translate(b"ACGT" * 64).decode()

    def mutated(self, letters: str, rate: float) -> str:
        edited = list(letters)
        for place in self.random.sample(range(len(letters)), int(rate * len(letters))):
            edited[place] = self.dna(self.random.choice([0, 1, 1, 1, 1, 2]))
        return "".join(edited)

    def array(self, length: int) -> str:
        unit = self.dna(self.random.choice([1, 2, 5, 6, 17, 42, 171, 359, 3000]))
        if len(unit) == 171:
            unit = "".join(self.mutated(unit, 0.25) for _ in range(6))
        return self.mutated((unit * (length // len(unit) + 1))[:length], self.random.choice([0, 0.02, 0.1]))

    def chromosome(self, length: int) -> str:
        """Its arrays are close enough that some lie across any border between pieces."""
        parts: list[str] = []
        while sum(map(len, parts)) < length:
            parts += (
                self.dna(self.random.randrange(40_000)),
                self.array(int(50 * 2 ** self.random.uniform(0, 11))),
            )
            if self.random.random() < 0.03:
                parts.append("N" * self.random.randrange(5000))
        return "".join(parts)[:length]

    def reads(self, count: int, length: int) -> str:
        letters = ((self.dna if number % 5 else self.array)(length) for number in range(count))
        return "".join(f"@r{i}\n{read}\n+\n{'I' * len(read)}\n" for i, read in enumerate(letters))


def write_indexed_fasta(path: Path, records: dict[str, str]) -> None:
    text = index = ""
    for name, letters in records.items():
        text += f">{name} a title\n"
        index += f"{name}\t{len(letters)}\t{len(text)}\t{LINE_LENGTH}\t{LINE_LENGTH + 1}\n"
        text += "".join(letters[i : i + LINE_LENGTH] + "\n" for i in range(0, len(letters), LINE_LENGTH))
    path.write_text(text)
    path.with_name(path.name + ".fai").write_text(index)


def generate(folder: Path) -> None:
    """Writes the input of GENERATED_JOBS."""
    simulator = Simulator()
    draw = simulator.random
    genome = folder / "genome.fa"
    write_indexed_fasta(
        genome, {"chr1": simulator.chromosome(13_000_000), "chr2": simulator.chromosome(900_000)}
    )
    (folder / "genome.fa.gz").write_bytes(gzip.compress(genome.read_bytes(), 1))
    (folder / "genome.fa.bgz").write_bytes(subprocess.check_output(["bgzip", "--stdout", genome]))
    small = {
        "=first": simulator.chromosome(60_000),
        "empty": "",
        "tiny": "ACGTN",
        "last": simulator.array(9000),
    }
    (folder / "small.fa").write_text("".join(f">{name}\n{letters}\n" for name, letters in small.items()))
    (folder / "long.fq").write_text(simulator.reads(600, 10_000))
    (folder / "short.fq").write_text(simulator.reads(40_000, 150))

    starts = [draw.randrange(12_000_000) for _ in range(300)]
    regions = "".join(f"chr1\t{start}\t{start + draw.randrange(30_000)}\n" for start in starts)
    (folder / "regions.bed").write_text(regions)

    (folder / "numbers.txt").write_text("".join(f"{draw.gauss(0, 1):.4f}\n" for _ in range(40_000)))
    bins = [
        (name, at, at + 100, draw.randrange(60)) for name in ("chr1", "chr2") for at in range(0, 90_000, 100)
    ]
    (folder / "bins.bedgraph").write_text("".join("\t".join(map(str, row)) + "\n" for row in bins))
    rows = "".join(",".join(map(str, row)) + "\n" for row in bins)
    (folder / "bins.csv").write_text("chrom,start,end,depth\n" + rows)


def generated_jobs() -> Iterator[Job]:
    for line in GENERATED_JOBS.strip().splitlines():
        yield Job(line.replace("$IN/", ""), line)


def shared_jobs(shared: Path) -> Iterator[Job]:
    """Real arrays and reads through every command, and each public format file, sound or not."""
    for folder in ("data/arrays", "data/mixed", "data/reads", "cases"):
        paths = sorted(path for path in (shared / folder).iterdir() if path.suffix in (".gz", ".bam"))
        for command in SEQUENCE_COMMANDS:
            yield Job(f"{command} shared/{folder}", f"{command} {shlex.join(map(str, paths))}")
    for path in sorted((shared / "formats").glob("*/*")):
        yield Job(f"periods {path.name}", f"periods {shlex.quote(str(path))}")


def large_jobs(path: Path) -> Iterator[Job]:
    for command in LARGE_JOBS:
        yield Job(f"{command} {path.name}", f"{command} {shlex.quote(str(path.resolve()))}")
