"""What the parts of the scoreboard share: the program, its inputs, and the form of a line."""

import csv
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
# The Debian package that holds each genome, and its place there.
GENOMES = {
    "E. coli": ("ragout-examples", "ragout/examples/E.Coli/references/MG1655-K12.fasta.gz"),
    "human chrX": ("smalt-examples", "smalt/test/data/hs37chrXtrunc.fa.gz"),
    "P. falciparum": ("smalt-examples", "smalt/test/data/genome_1.fa.gz"),
}
TOLERANCE = 0.03

Row = dict[str, str]
Line = tuple[str, str, str]  # the input, what is measured, and the result


def table(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def truth_table(name: str) -> list[Row]:
    return table((SHARED / "data" / name).read_text())


def is_near(called: str, truth: float, tolerance: float = TOLERANCE) -> bool:
    return called != "NA" and abs(int(called) - truth) <= tolerance * truth


def is_among(called: str, accepted: str, tolerance: float = TOLERANCE) -> bool:
    """`accepted` is written as in the truth tables: `any`, or values between bars."""
    if accepted == "any":
        return called != "NA"
    return any(is_near(called, float(x), tolerance) for x in accepted.split("|"))


def count(verdicts: Iterable[bool]) -> str:
    marks = list(verdicts)
    return f"{sum(marks):,} of {len(marks):,}"


def share(verdicts: Iterable[bool]) -> str:
    marks = list(verdicts)
    return f"{sum(marks) / len(marks):.1%} of {len(marks):,}" if marks else "none to judge"


def run_scorer(script: str, *arguments: str | int | Path) -> list[str]:
    """The lines that a scorer of the shared folder prints. It exits with 1 if any case is wrong."""
    command = [sys.executable, *map(str, (SHARED / script, *arguments))]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()


@dataclass(frozen=True)
class Board:
    program: Path
    folder: Path
    """Keeps genomes and simulated input from run to run."""
    seed: int
    shows_misses: bool = False

    def miss(self, source: str, description: str) -> None:
        if self.shows_misses:
            print(f"miss: {source}: {description}", file=sys.stderr)

    def judge(self, is_right: bool, source: str, description: str) -> bool:
        """Passes a verdict on, and shows it if it is a miss."""
        if not is_right:
            self.miss(source, description)
        return is_right

    def rows(self, *arguments: str | Path) -> list[Row]:
        return table(subprocess.check_output([self.program, *arguments, "-q"], text=True))

    def fasta(self, name: str, records: Callable[[], Iterable[tuple[str, str]]]) -> Path:
        """The file of those titles and letters, which are drawn only the first time."""
        path = self.folder / f"{re.sub('[^A-Za-z0-9.]+', '_', name)}-{self.seed}.fa"
        if not path.exists():
            partial = path.with_suffix(".part")
            partial.write_text("".join(f">{title}\n{letters}\n" for title, letters in records()))
            partial.rename(path)
        return path

    def genome(self, name: str) -> Path:
        package, file = GENOMES[name]
        if not (self.folder / package).exists():
            subprocess.run(["apt-get", "download", "-qq", package], cwd=self.folder, check=True)
            subprocess.run(
                ["dpkg", "-x", next(self.folder.glob(f"{package}_*.deb")), self.folder / package], check=True
            )
        return self.folder / package / "usr/share/doc" / file


@dataclass(frozen=True)
class Part:
    """Some lines of one command's scoreboard, which can be measured alone."""

    name: str
    lines: Callable[[Board], Iterator[Line]]
    needs_shared: bool = True
