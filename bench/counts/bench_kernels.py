"""Each kernel by itself."""

import subprocess

from harness import Bench


def run(bench: Bench) -> None:
    subprocess.run([bench.build / "bench_kernels", "--benchmark_min_time=0.3"], check=True)
