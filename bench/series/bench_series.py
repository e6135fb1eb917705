"""Whole runs of the numeric profile, beside STUMPY if this Python has it, and SCAMP."""

import importlib
import importlib.util
import itertools
import random
import time
from pathlib import Path

from harness import Bench

WINDOW = 256


def random_walk(bench: Bench, count: int) -> tuple[Path, list[float]]:
    draw = random.Random(1)
    values = list(itertools.accumulate(draw.gauss(0, 1) for _ in range(int(count * bench.scale))))
    path = bench.folder / f"walk-{len(values)}.txt"
    path.write_text("".join(f"{value!r}\n" for value in values))
    return path, values


def time_series(bench: Bench, path: Path, count: int, backend: str) -> float:
    command = ["series", "-q", "-w", str(WINDOW), "--backend", backend]
    seconds = bench.time(f"random walk of {count}, {backend}", [bench.program, *command, path])
    bench.note(f"{(count - WINDOW + 1) ** 2 / 2 / seconds:.3g} pairs a second")
    return seconds


def time_stumpy(values: list[float]) -> float:
    """The call alone, once it is compiled. It too uses all processors."""
    stump = importlib.import_module("stumpy").stump
    series = importlib.import_module("numpy").array(values)
    stump(series[: 4 * WINDOW], WINDOW)
    start = time.perf_counter()
    stump(series, WINDOW)
    return time.perf_counter() - start


def run(bench: Bench) -> None:
    path, values = random_walk(bench, 2**17)
    seconds = time_series(bench, path, len(values), "cpu")
    if importlib.util.find_spec("stumpy"):
        bench.note(f"STUMPY takes {time_stumpy(values) / seconds:.1f} x as long")
    else:
        print("no STUMPY in this Python")

    if not bench.has_gpu:
        return
    path, values = random_walk(bench, 2**20)
    seconds = time_series(bench, path, len(values), "cuda")
    if scamp := bench.peer("SCAMP"):
        # SCAMP is fastest with one tile for the whole series.
        options = [f"--window={WINDOW}", "--double_precision", f"--max_tile_size={2**20}"]
        options.append(f"--input_a_file_name={path}")
        bench.note(f"SCAMP takes {bench.time('SCAMP', [scamp, *options]) / seconds:.1f} x as long")
