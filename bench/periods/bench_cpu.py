"""Whole runs on the CPU: one thread, then all."""

import shlex
import subprocess

from harness import Bench, Input

ONE_THREAD = ("--backend", "cpu", "-t", 1)


def physical_cores() -> int:
    listing = subprocess.run(["lscpu", "--parse=CORE,SOCKET"], capture_output=True, text=True, check=True)
    return len({line for line in listing.stdout.splitlines() if not line.startswith("#")})


def run(bench: Bench) -> None:
    small = Input(bench.cached("small.fa", bench.generator("satellite", 50_000)), 50_000)
    bench.time_program("50 kb, --backend auto", small)

    reads = bench.generated("reads", 150_000_000, 150)
    seconds = bench.time_program("150-base reads, 1 thread", reads, *ONE_THREAD)
    bench.note(f"{reads.bases / 150 / seconds:,.0f} reads/s")
    bench.time_program("10 kb reads, 1 thread", bench.generated("reads", 50_000_000, 10_000), *ONE_THREAD)

    record = bench.generated("random", 50_000_000)
    one_thread = bench.time_program("random DNA, 1 thread", record, *ONE_THREAD)
    bench.time_program("satellite, 1 thread", bench.generated("satellite", 50_000_000), *ONE_THREAD)
    bench.time_program("random DNA in a million windows, 1 thread", record, *ONE_THREAD, "-w", 50)
    bench.time_program("random DNA in 1 kb windows, 1 thread", record, *ONE_THREAD, "-w", 1000)

    threads = int(bench.info["threads"])
    long_record = bench.generated("random", 50_000_000 * threads)
    seconds = bench.time_program(f"one long record, {threads} threads", long_record, "--backend", "cpu")
    cores = min(threads, physical_cores())
    bench.note(f"{threads * one_thread / seconds / cores:.2f} of linear in {cores} physical cores")
    # Virtual cores may share real ones. Separate processes show what they can give.
    single = shlex.join(map(str, [bench.program, *ONE_THREAD, "-q", record.path]))
    together = ["sh", "-c", f"seq {threads} | xargs -P {threads} -I @@ {single}"]
    limit = bench.time(f"{threads} processes of 1 thread at once", together, long_record.bases)
    bench.note(f"the threads reach {limit / seconds:.2f} of the rate of the processes")
    bench.time_program(f"genome, {threads} threads", bench.genome, "--backend", "cpu")
