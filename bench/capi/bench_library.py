"""GetTopPeriods_cuda, beside the implementation that it replaces where that is at hand."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

from harness import SHARED, Bench


def baseline(bench: Bench) -> list[Path]:
    library = bench.build / "baseline.so"
    source = SHARED / "baseline/GetTopPeriods_cuda.cu"
    if bench.has_gpu and not library.exists() and source.exists():
        flags = ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
        subprocess.run(["nvcc", *flags, "-o", library, source], check=True)
    return [library] if bench.has_gpu and library.exists() else []


def run(bench: Bench) -> None:
    libraries = [bench.build / "libdnaperiod.so", *baseline(bench)]
    command = [
        bench.build / "bench_library",
        "--benchmark_format=json",
        "--benchmark_min_time=0.2",
        *libraries,
    ]
    report = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True)
    microseconds: defaultdict[int, list[float]] = defaultdict(list)
    for result in json.loads(report.stdout)["benchmarks"]:
        microseconds[int(result["name"].split("/")[1])].append(result["real_time"])
    for length, (ours, *others) in microseconds.items():
        compared = "".join(f"   baseline {other:14,.1f} us {other / ours:8.1f} x" for other in others)
        print(f"{length:>13,} bases {ours:14,.1f} us{compared}")
