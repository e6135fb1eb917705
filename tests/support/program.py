"""Runs the program under test, and makes sequence for it. DNAPERIOD names the program."""

import functools
import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("DNAPERIOD", str(ROOT / "build/dnaperiod"))
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no shared data beside the checkout")
plain_build_only = pytest.mark.skipif(
    bool(os.environ.get("DNAPERIOD_SANITIZED")), reason="too slow or too large under a sanitizer"
)


def run(*arguments, stdin="", env=None, **options):
    """The finished process, with its output as text."""
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )


def output(*arguments, **options):
    """The standard output of a run that must succeed."""
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def table(*arguments, **options):
    """The rows of such a run, each as a dictionary by column."""
    header, *lines = output(*arguments, **options).removesuffix("\n").split("\n")
    return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]


def failure(status, *arguments, **options):
    """The one error line of a run that must end with that status."""
    result = run(*arguments, **options)
    assert result.returncode == status, result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


@functools.cache
def has_gpu():
    return "back ends: cpu, cuda" in output("info")


def need_gpu():
    """Skips the calling test without a GPU, or fails it where DNAPERIOD_REQUIRE_GPU is set."""
    if not has_gpu():
        assert "DNAPERIOD_REQUIRE_GPU" not in os.environ, "no GPU"
        pytest.skip("no GPU")


def instruction_sets():
    return output("info").split("usable instruction sets: ")[1].split("\n")[0].split(", ")


def dna(length, seed=0):
    return "".join(random.Random(seed).choices("ACGT", k=length))


def fasta(**records):
    return "".join(f">{name}\n{letters}\n" for name, letters in records.items())


def reverse_complement(letters):
    return letters.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def mutated(letters, rate, seed=0):
    """With substitutions at that rate."""
    rng = random.Random(seed)
    return "".join(rng.choice("ACGT".replace(x, "")) if rng.random() < rate else x for x in letters)


def data_of(page):
    """What a report's page draws."""
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', page)[1])
