#!/usr/bin/env python3
"""Runs the benchmarks. Each suite is a file FOLDER/bench_NAME.py with a function run(bench)."""

import argparse
import runpy
from pathlib import Path

from harness import Bench

SUITES = {
    path.stem.removeprefix("bench_"): path for path in sorted(Path(__file__).parent.glob("*/bench_*.py"))
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder of the programs")
    parser.add_argument("--folder", type=Path, help="where about 12 GB of input is kept (BUILD/bench-input)")
    parser.add_argument(
        "--scale", type=float, default=1, help="shrinks all input, such as 0.1 for a quick look"
    )
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command")
    parser.add_argument(
        "--chrx",
        type=Path,
        default=Path("/usr/share/doc/smalt/test/data/hs37chrXtrunc.fa.gz"),
        help="human chrX, gzipped (default: that of Debian's smalt-examples)",
    )
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no suite is named {', '.join(unknown)}")

    folder = (options.folder or options.build / "bench-input").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.build.resolve(), folder, options.scale, options.runs, options.chrx)
    for key, value in bench.info.items():
        print(f"{key}: {value}")
    for name in options.suites or SUITES:
        print(f"\n== {name}", flush=True)
        runpy.run_path(str(SUITES[name]))["run"](bench)


if __name__ == "__main__":
    main()
