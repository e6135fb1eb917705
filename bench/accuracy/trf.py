"""Tandem Repeats Finder, the standard that rows on ordinary DNA are held against."""

import hashlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

from spans import Span

SETTINGS = ("2", "7", "7", "80", "10", "50")


@dataclass(frozen=True)
class Repeat:
    span: Span
    copies: float
    percent_matches: int


def repeats(fasta: Path, max_period: int, folder: Path) -> list[Repeat]:
    """What TRF finds in a file of one record. It is slow, so the folder keeps its answers."""
    answer = folder / f"trf-{max_period}-{hashlib.sha256(fasta.read_bytes()).hexdigest()[:16]}.txt"
    if not answer.exists():
        command = ["trf", str(fasta), *SETTINGS, str(max_period), "-h", "-ngs"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode < 0 or done.stderr:  # Debian's TRF exits with 253 when all went well
            raise SystemExit(f"TRF failed on {fasta} with status {done.returncode}: {done.stderr}")
        partial = answer.with_suffix(".part")
        partial.write_text(done.stdout)
        partial.rename(answer)
    rows = (line.split() for line in answer.read_text().splitlines() if not line.startswith("@"))
    return [
        Repeat(Span(int(first) - 1, int(last), int(period), int(period)), float(copies), int(matches))
        for first, last, period, copies, _, matches, *_ in rows
    ]
