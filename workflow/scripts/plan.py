"""Deals the records of an indexed FASTA file, in order, into the BED files 1.bed, 2.bed, ...

The parts must give the rows of one run. So it writes none, and says why, unless the index lists every record
under a name that BED can hold.
"""

import argparse
import gzip
import re
import sys
from pathlib import Path
from typing import NamedTuple

# dnaperiod refuses a longer title.
LONGEST_GAP = 1 << 20
TITLE = re.compile(rb"\s*>[ \t]*(\S+)[^\r\n]*[\r\n]+")


class OneJob(Exception):
    """The reason why the file stays whole."""


class Record(NamedTuple):
    name: bytes
    length: int
    offset: int
    line_letters: int
    line_bytes: int

    def end(self) -> int:
        """The offset after its last letter."""
        if self.length == 0:
            return self.offset
        lines, letters = divmod(self.length - 1, self.line_letters)
        return self.offset + lines * self.line_bytes + letters + 1


def read_index(path: Path) -> list[Record]:
    if not path.is_file():
        raise OneJob(f"there is no {path}")
    records = []
    with path.open("rb") as lines:
        for line in lines:
            if not re.fullmatch(rb"[^\t]*\t(0(\t\d+){3}|\d+\t\d+\t[1-9]\d*\t\d+)\r?\n?", line):
                raise OneJob(f"{path} is not the index of a FASTA file")
            name, *numbers = line.split(b"\t")
            records.append(Record(name, *map(int, numbers)))
    return records


def check_names(records: list[Record]) -> None:
    if any(record.name.startswith((b"#", b'"')) for record in records):
        raise OneJob("a name starts with # or a quote, which BED takes for a comment or for quoting")
    if len({record.name for record in records}) < len(records):
        raise OneJob("a name is repeated")


def check_coverage(path: Path, records: list[Record]) -> None:
    """samtools leaves out records whose name has come before, and some empty ones. They show as gaps."""
    with path.open("rb") as head:
        compressed = head.read(2) == b"\x1f\x8b"
    if compressed and not Path(f"{path}.gzi").is_file():
        raise OneJob(f"it is compressed, and there is no {path}.gzi")
    unlisted = OneJob("the index does not list each record of the file")
    with gzip.open(path) if compressed else path.open("rb") as file:
        end = 0
        for record in records:
            if not 0 < record.offset - end <= LONGEST_GAP:
                raise unlisted
            file.seek(end)
            title = TITLE.fullmatch(file.read(record.offset - end))
            if not title or title[1] != record.name:
                raise unlisted
            end = record.end()
        file.seek(end)
        if file.read(LONGEST_GAP).strip() or file.read(1):
            raise unlisted


def deal(records: list[Record], bases_per_job: int) -> list[list[Record]]:
    parts: list[list[Record]] = []
    room = 0
    for record in records:
        if room <= 0:
            parts.append([])
            room = bases_per_job
        parts[-1].append(record)
        room -= record.length
    if len(parts) < 2:
        raise OneJob("its records fit in one")
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bases_per_job", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("fasta", type=Path)
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True, exist_ok=True)
    try:
        records = read_index(Path(f"{arguments.fasta}.fai"))
        parts = deal(records, arguments.bases_per_job)
        check_names(records)
        check_coverage(arguments.fasta, records)
    except OneJob as reason:
        print(f"{arguments.fasta}: one job: {reason}", file=sys.stderr)
        return
    for number, part in enumerate(parts, 1):
        rows = b"".join(b"%s\t0\t%d\n" % (record.name, record.length) for record in part)
        # Under a header, no name can be taken for the first bytes of another format.
        (arguments.folder / f"{number}.bed").write_bytes(b"#name\tstart\tend\n" + rows)
    print(f"{arguments.fasta}: {len(parts)} jobs", file=sys.stderr)


if __name__ == "__main__":
    main()
