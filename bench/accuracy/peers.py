"""Other finders of tandem repeats, each as a function from a FASTA file of one record to its rows."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from spans import Span

import trf

MAX_PERIOD = 2000  # that of the longest planted unit


@dataclass(frozen=True)
class Job:
    fasta: Path
    gc: float
    """Of the real DNA, for the programs that ask for it."""
    folder: Path


def words(*command: str | Path, cwd: str | None = None) -> list[list[str]]:
    """Of each line that the command prints."""
    return [
        line.split() for line in subprocess.check_output(command, text=True, cwd=cwd).splitlines() if line
    ]


def with_period(start: str, end: str, period: str) -> Span:
    return Span(int(start), int(end), int(period), int(period))


def run_trf(job: Job) -> list[Span]:
    return [repeat.span for repeat in trf.repeats(job.fasta, MAX_PERIOD, job.folder)]


def run_fastan(job: Job) -> list[Span]:
    """An A line aligns an array's later copies with its earlier ones, and its U line gives the unit."""
    with tempfile.TemporaryDirectory() as scratch:
        words("FasTAN", "-T1", job.fasta, "found", cwd=scratch)
        lines = words("ONEview", "--noHeader", "found.1aln", cwd=scratch)
    rows = []
    for kind, *fields in lines:
        if kind == "A":
            _, _, later_end, _, earlier_start, _ = map(int, fields)
            rows.append(Span(earlier_start, later_end))
        elif kind == "U":
            rows[-1] = rows[-1]._replace(period=int(fields[0]), monomer=int(fields[0]))
    return rows


def run_tantan(job: Job) -> list[Span]:
    return [with_period(*row[1:4]) for row in words("tantan", "-f4", f"-w{MAX_PERIOD}", job.fasta)]


def run_ultra(job: Job) -> list[Span]:
    """Its time grows with the longest period, left at 100, and the longest indel, here cut from 10 to 5."""
    lines = words("ultra", "--hide_settings", "-i", "5", "-d", "5", "--at", f"{1 - job.gc:.2f}", job.fasta)
    _header, *rows = dropwhile(lambda line: line[0] != "SeqID", lines)
    return [with_period(*row[1:4]) for row in rows]


def run_longdust(job: Job) -> list[Span]:
    return [Span(int(start), int(end)) for _, start, end in words("longdust", f"-g{job.gc:.2f}", job.fasta)]


@dataclass(frozen=True)
class Peer:
    run: Callable[[Job], list[Span]]
    programs: tuple[str, ...]
    gives_periods: bool = True

    @property
    def missing(self) -> list[str]:
        return [program for program in self.programs if not shutil.which(program)]


PEERS = {
    "TRF": Peer(run_trf, ("trf",)),
    "FasTAN": Peer(run_fastan, ("FasTAN", "ONEview")),
    "tantan": Peer(run_tantan, ("tantan",)),
    "ULTRA": Peer(run_ultra, ("ultra",)),
    "longdust": Peer(run_longdust, ("longdust",), gives_periods=False),
}
