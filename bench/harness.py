"""What the benchmark suites share: generated input, timing, and the printed table."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

Word = str | int | Path
SHARED = Path(__file__).resolve().parents[2] / "shared"

# A run this long varies little, so the one that measures memory also gives its time.
LONG_RUN_SECONDS = 8
CHRX_COPIES = 44
SATELLITE_SHARE = 0.06


@dataclass(frozen=True)
class Input:
    path: Path
    bases: int


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    """Keeps the generated input from run to run."""
    scale: float
    runs: int
    chrx_file: Path

    @property
    def program(self) -> Path:
        return self.build / "dnaperiod"

    @cached_property
    def info(self) -> dict[str, str]:
        text = subprocess.run([self.program, "info"], capture_output=True, text=True, check=True).stdout
        return dict(line.split(": ", 1) for line in text.splitlines())

    @property
    def has_gpu(self) -> bool:
        return "cuda" in self.info["back ends"]

    @property
    def instruction_sets(self) -> list[str]:
        return self.info["usable instruction sets"].split(", ")

    def cached(self, name: str, command: Sequence[Word]) -> Path:
        """The file of that name, which is the command's output."""
        path = self.folder / name
        if not path.exists():
            partial = path.with_name(name + ".part")
            with partial.open("wb") as output:
                subprocess.run([str(word) for word in command], stdout=output, check=True)
            partial.rename(path)
        return path

    def generator(self, kind: str, bases: int, *more: int) -> list[Word]:
        """The command that writes such input; generate.cpp lists the kinds."""
        return [self.build / "bench_generate", kind, bases, *more]

    def generated(self, kind: str, bases: int, *more: int) -> Input:
        """Such input as a file, at the scale of this run."""
        bases = int(bases * self.scale)
        name = "-".join(map(str, (kind, bases, *more))) + (".fq" if kind == "reads" else ".fa")
        return Input(self.cached(name, self.generator(kind, bases, *more)), bases)

    @property
    def genome(self) -> Input:
        return self.generated("genome", 3_100_000_000)

    @cached_property
    def chrx(self) -> Input:
        """Human chrX, or as much generated genome where that is not installed."""
        if not self.chrx_file.exists():
            print(f"no {self.chrx_file}: generated sequence stands in for chrX")
            return self.generated("genome", 70_000_000)
        with gzip.open(self.chrx_file, "rt") as file:
            title, *lines = file.readlines()
        lines = lines[: int(len(lines) * self.scale)]
        path = self.folder / "chrX.fa"
        path.write_text(title + "".join(lines))
        return Input(path, sum(len(line) - 1 for line in lines))

    @cached_property
    def real_genome(self) -> Input:
        """As much real DNA as a human genome has, for work whose time depends on the content."""
        name = f"chrX-{self.chrx.bases}x{CHRX_COPIES}.fa"
        return Input(
            self.cached(name, ["cat", *[self.chrx.path] * CHRX_COPIES]), CHRX_COPIES * self.chrx.bases
        )

    @cached_property
    def real_reads(self) -> Input:
        """That genome without its gaps, as FASTQ reads of 10 kb."""
        letters = "".join(self.chrx.path.read_text().splitlines()[1:]).replace("N", "")
        reads = (letters[start : start + 10_000] for start in range(0, len(letters), 10_000))
        path = self.folder / "chrX.fq"
        path.write_text("".join(f"@{i}\n{read}\n+\n{'I' * len(read)}\n" for i, read in enumerate(reads)))
        name = f"chrX-{self.chrx.bases}x{CHRX_COPIES}.fq"
        return Input(self.cached(name, ["cat", *[path] * CHRX_COPIES]), CHRX_COPIES * len(letters))

    @cached_property
    def real_satellites(self) -> Input | None:
        files = sorted((SHARED / "data/arrays").glob("*.fa.gz"))
        if not files:
            print(f"no {SHARED}: the lines on real satellites are left out")
            return None
        path = self.folder / "satellites.fa"
        path.write_bytes(b"".join(gzip.decompress(file.read_bytes()) for file in files))
        return Input(
            path, sum(len(line) for line in path.read_text().splitlines() if not line.startswith(">"))
        )

    def mixed_genome(self, satellites: Input) -> Input:
        """About as long as the real genome."""
        chrx = self.chrx
        of_chrx = round(CHRX_COPIES * (1 - SATELLITE_SHARE))
        of_satellites = max(1, round(CHRX_COPIES * chrx.bases * SATELLITE_SHARE / satellites.bases))
        parts: list[Path] = []
        for i in range(of_chrx):
            is_due = (i + 1) * of_satellites // of_chrx > i * of_satellites // of_chrx
            parts += [chrx.path, satellites.path] if is_due else [chrx.path]
        bases = of_chrx * chrx.bases + of_satellites * satellites.bases
        return Input(self.cached(f"mixed-{bases}.fa", ["cat", *parts]), bases)

    def peer(self, name: str) -> str | None:
        path = shutil.which(name)
        if path is None:
            print(f"no {name} on PATH")
        return path

    def time(
        self,
        label: str,
        command: Sequence[Word],
        bases: int = 0,
        env: Mapping[str, str] | None = None,
        stdin: int | None = None,
        good_status: int = 0,
    ) -> float:
        """Prints a whole process's median seconds, rate and peak memory, and returns the seconds."""
        words = [str(word) for word in command]
        environment = {**os.environ, **(env or {})}
        seconds, peak_mib = run_once(words, environment, self.folder, stdin, good_status)
        spread = ""
        if seconds < LONG_RUN_SECONDS and stdin is None:
            with tempfile.NamedTemporaryFile("r") as report:
                options = [
                    "--shell=none",
                    "--style=none",
                    f"--runs={self.runs}",
                    "--export-json",
                    report.name,
                ]
                hyperfine = [
                    "hyperfine",
                    *options,
                    *(["--ignore-failure"] if good_status else []),
                    shlex.join(words),
                ]
                subprocess.run(hyperfine, env=environment, cwd=self.folder, capture_output=True, check=True)
                result = json.load(report)["results"][0]
            seconds = result["median"]
            spread = f"({result['min']:.3f}-{result['max']:.3f})"
        rate = f"{bases / seconds / 1e6:9.1f} Mbp/s" if bases else ""
        print(f"{label:<52}{seconds:9.3f} s {spread:<16}{rate:>15}{peak_mib:7.0f} MiB", flush=True)
        return seconds

    def time_program(self, label: str, data: Input, *options: Word, isa: str = "") -> float:
        command = [self.program, *options, "-q", data.path]
        return self.time(label, command, data.bases, {"DNAPERIOD_ISA": isa})

    def note(self, text: str) -> None:
        print(f"    {text}", flush=True)


def run_once(
    words: list[str], environment: Mapping[str, str], folder: Path, stdin: int | None, good_status: int
) -> tuple[float, float]:
    """The seconds and the peak resident MiB of one run, which also fills the page cache."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        command = ["time", "--quiet", "--format=%M", "--output", report.name, *words]
        result = subprocess.run(
            command,
            env=environment,
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        seconds = time.perf_counter() - start
        if result.returncode not in (0, good_status):
            raise SystemExit(f"{shlex.join(words)} failed: {result.stderr.decode(errors='replace')}")
        return seconds, int(report.read()) / 1024
