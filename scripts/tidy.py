#!/usr/bin/env python3
"""Runs clang-tidy on those of the named sources that need it.

A source needs it if it, a header that it includes or the lint's own set-up has changed since the last
release, and that very text has not passed on this machine before.
"""

import argparse
import hashlib
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

INCLUDE_FOLDERS = (Path(), Path("src"), Path("src/capi/include"))
SET_UP = (Path(".clang-tidy"), Path("cmake/Settings.cmake"), Path("scripts/tidy.py"))
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "dnaperiod", "tidy")


@cache
def includes(file: Path) -> list[Path]:
    """The project's own files that `file` names."""
    names = re.findall(r'^#include ["<](.+)[">]', file.read_text(), re.MULTILINE)
    paths = (folder / name for name in names for folder in (file.parent, *INCLUDE_FOLDERS))
    return [path for path in paths if path.is_file()]


def inputs(source: Path) -> list[Path]:
    """All that the verdict on `source` depends on."""
    found = [source]
    for file in found:
        found += [header for header in includes(file) if header not in found]
    return [*found, *SET_UP]


def released_files() -> set[Path]:
    """The files that are as they were released; none if the clone lacks that commit."""
    release = Path(".ci/last-release").read_text().strip()
    diff = subprocess.run(
        ["git", "diff", "--name-only", "--no-renames", release], capture_output=True, text=True
    )
    if diff.returncode != 0:
        return set()
    tracked = subprocess.check_output(["git", "ls-files"], text=True)
    return set(map(Path, set(tracked.splitlines()) - set(diff.stdout.splitlines())))


def command(build: Path, source: Path) -> list[str] | None:
    """None for CUDA code on a machine without the Toolkit."""
    if source.suffix != ".cu":
        # Highway compiles a kernel once for each instruction set. One reading is enough.
        extra = ["--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-DHWY_COMPILE_ONLY_STATIC"]
        # With its own limit, the analyzer takes over half of the time, mostly inside the standard library.
        extra += [
            f"--extra-arg={word}" for word in ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000")
        ]
        return ["clang-tidy", "--quiet", "-p", str(build), *extra, str(source)]
    toolkit = re.search(
        r"^CUDAToolkit_BIN_DIR:PATH=(.*)/bin$", (build / "CMakeCache.txt").read_text(), re.MULTILINE
    )
    if not toolkit:
        return None
    # clang cannot take nvcc's flags, and only a recent one can read the Toolkit's headers. It cannot tell the
    # Toolkit's version either.
    flags = "-x cuda -std=c++20 --cuda-device-only --cuda-gpu-arch=sm_90 -nocudalib -Wno-unknown-cuda-version"
    return [
        *["clang-tidy-19", "--quiet", str(source), "--", *flags.split(), "-I.", "-Isrc"],
        *[f"--cuda-path={toolkit[1]}", "-isystem", f"{toolkit[1]}/include/cccl"],
        *["-idirafter", str(build / "dropped-headers"), "-Xclang", "-target-sdk-version=12.0"],
    ]


@cache
def version(program: str) -> bytes:
    return subprocess.check_output([program, "--version"])


def passes(build: Path, source: Path) -> bool:
    line = command(build, source)
    if line is None:
        print(f"SKIPPED {source}: no CUDA Toolkit")
        return True
    texts = [version(line[0]), *(bytes(path) + path.read_bytes() for path in inputs(source))]
    mark = PASSES / hashlib.sha256(b"\0".join(texts)).hexdigest()
    if mark.exists():
        return True
    run = subprocess.run(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(re.sub(r"^\d+ warnings? generated.*\n", "", run.stdout, flags=re.MULTILINE), end="", flush=True)
    if run.returncode == 0:
        mark.touch()
    return run.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder that CMake has configured")
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()

    PASSES.mkdir(parents=True, exist_ok=True)
    # clang includes this header in all CUDA code, and CUDA 13 no longer has it.
    (options.build / "dropped-headers").mkdir(exist_ok=True)
    (options.build / "dropped-headers/texture_fetch_functions.h").touch()

    released = released_files()
    changed = [source for source in options.sources if not released.issuperset(inputs(source))]
    print(f"clang-tidy: {len(changed)} of {len(options.sources)} sources have changed since the last release")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(partial(passes, options.build), changed))
    raise SystemExit(not all(verdicts))


if __name__ == "__main__":
    main()
