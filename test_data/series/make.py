#!/usr/bin/env python3
"""Writes stumpy.tsv: seeded series, each beside the matrix profile that STUMPY gives it.

Needs `pip install stumpy==1.14.1`. The values are multiples of 1/1024, so adding 10^6 to them is exact.
"""

import importlib
import itertools
import math
import random
from pathlib import Path

WINDOW = 22
COUNT = 400


def make_series() -> dict[str, list[float]]:
    draw = random.Random(22)

    def walk() -> list[float]:
        return list(itertools.accumulate(round(draw.gauss(0, 1024)) / 1024 for _ in range(COUNT)))

    series = {name: walk() for name in ("walk", "offset", "flat", "gaps")}
    series["offset"] = [value + 1e6 for value in series["offset"]]
    series["flat"][40:64] = [3.5] * 24
    series["gaps"][100:160] = [-2.0] * 60
    series["gaps"][200:205] = [math.nan] * 5
    series["gaps"][0] = math.nan
    series["gaps"][330] = math.inf
    return series


def main() -> None:
    stump = importlib.import_module("stumpy").stump
    array = importlib.import_module("numpy").array
    lines = ["series\tvalue\tdistance\tmatch_index\n"]
    for name, values in make_series().items():
        profile = [f"{row[0]:.9f}\t{row[1]}" for row in stump(array(values), WINDOW)]
        for value, result in itertools.zip_longest(values, profile, fillvalue="NA\tNA"):
            lines.append(f"{name}\t{value!r}\t{result}\n")
    Path(__file__).with_name("stumpy.tsv").write_text("".join(lines))


if __name__ == "__main__":
    main()
