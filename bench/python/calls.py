"""The package beside the command. Usage: calls.py GENOME, with the Python that has the package."""

import statistics
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import dnaperiod

READS, READ_LENGTH = 100_000, 150
ROUNDS = 15
COMMAND = Path(dnaperiod.__file__).with_name("bin") / "dnaperiod"


def main() -> None:
    genome = Path(sys.argv[1])
    letters = "".join(line for line in genome.read_text().splitlines() if line[0] != ">").replace("N", "")
    reads = [letters[i : i + READ_LENGTH] for i in range(0, READS * READ_LENGTH, READ_LENGTH)]
    with tempfile.NamedTemporaryFile("w") as file:
        print("".join(f">{i}\n{read}\n" for i, read in enumerate(reads)), file=file, flush=True)
        for name in ("periods", "arrays"):
            function = getattr(dnaperiod, name)
            calls = timeit.repeat(partial(function, reads[-1][:100]), number=1000, repeat=5)
            print(f"{name}, 100 bases: {1000 * min(calls):.0f} microseconds")
            for label, source, path in (("reads", reads, file.name), ("genome", genome, str(genome))):
                command = partial(subprocess.run, [COMMAND, name, "-q", "-o", "/dev/null", path], check=True)
                calls_in_turn = (partial(function, source), command)
                rounds = [[timeit.timeit(call, number=1) for call in calls_in_turn] for _ in range(ROUNDS)]
                ours, its = map(statistics.median, zip(*rounds, strict=True))
                print(f"{name}, {label}: {ours:.2f} s; the command {its:.2f} s")


if __name__ == "__main__":
    main()
