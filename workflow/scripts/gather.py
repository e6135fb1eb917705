"""Joins the tables and the MultiQC summaries of a sample's parts into those of one run."""

import argparse
import bisect
import itertools
import json
import math
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

COUNTS = ("records", "bases", "records_with_period", "scored_tiles", "repeat_tiles")


def join_tables(parts: list[Path], target: Path) -> None:
    with target.open("wb") as joined:
        for part in parts:
            with part.open("rb") as table:
                if joined.tell() != 0:
                    table.readline()
                shutil.copyfileobj(table, joined)


def bases_by_value(table: Path, column: bytes) -> Counter[int]:
    bases: Counter[int] = Counter()
    with table.open("rb") as lines:
        start, end, value = map(next(lines).split().index, (b"start", b"end", column))
        for line in lines:
            cells = line.split(b"\t")
            if cells[value] != b"NA":
                bases[int(cells[value])] += int(cells[end]) - int(cells[start])
    return bases


def commonest(bases: Counter[int]) -> int | None:
    """The weighted median of the heaviest group of periods, grouped as src/periods/totals.cpp does it."""
    periods = sorted(bases)
    if not periods:
        return None
    before = [0, *itertools.accumulate(bases[period] for period in periods)]
    groups = [(i, bisect.bisect(periods, period + 2 * (period // 50))) for i, period in enumerate(periods)]
    first, last = max(groups, key=lambda group: before[group[1]] - before[group[0]])
    return next(periods[i] for i in range(first, last) if 2 * before[i + 1] >= before[first] + before[last])


def share(part: int, whole: int) -> float | None:
    return math.floor(part / whole * 1e6 + 0.5) / 1e6 if whole else None


def join_rows(rows: list[dict[str, Any]], table: Path) -> dict[str, Any]:
    if len(rows) == 1:
        return rows[0]
    row = rows[0] | {key: sum(part[key] for part in rows) for key in COUNTS}
    periods = bases_by_value(table, b"period")
    return row | {
        "periodic_base_fraction": share(periods.total(), row["bases"]),
        "repeat_tile_fraction": share(row["repeat_tiles"], row["scored_tiles"]),
        "period": commonest(periods),
        "monomer": commonest(bases_by_value(table, b"monomer")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("summary", type=Path)
    parser.add_argument("--tables", type=Path, nargs="+", required=True)
    parser.add_argument("--summaries", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()

    join_tables(arguments.tables, arguments.table)
    sections = [json.loads(path.read_bytes()) for path in arguments.summaries]
    rows = [row for section in sections for row in section["data"].values()]
    sample = arguments.summary.name.removesuffix("_mqc.json")
    section = sections[0] | {"data": {sample: join_rows(rows, arguments.table)}}
    arguments.summary.write_text(json.dumps(section, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
