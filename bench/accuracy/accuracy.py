#!/usr/bin/env python3
"""Measures dnaperiod's period calls on seeded simulations, and prints the tables of docs/accuracy.md."""

import argparse
import csv
import gzip
import math
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random

BASES = "ACGT"
TOLERANCE = 0.03
TELOMERE_VARIANTS = ("TCAGGG", "TGAGGG", "TTGGGG", "CTAGGG", "TTAGGGG", "TTTAGGG", "TAGGG")
MARKOV_ORDER = 5
MARKOV_TRAINING_BASES = 5_000_000
# The lengths of DNA without a period, and how many records of each are drawn.
NULL_SIZES = ((150, 20_000), (1_000, 5_000), (10_000, 2_000), (100_000, 200), (10_000_000, 2))

Row = dict[str, str]


@dataclass(frozen=True)
class Errors:
    """Errors per base. Half of the indels are insertions, and each is one base long."""

    substitutions: float
    indels: float

    def __str__(self) -> str:
        return f"{100 * self.substitutions:g}% + {100 * self.indels:g}%"


@dataclass(frozen=True)
class Case:
    """A record and its true periods: one, or one for each of its arrays."""

    letters: str
    periods: tuple[int, ...]
    monomer: float | None = None  # None where it equals the period


Model = Callable[[Random], Case]


def dna(rng: Random, length: int, gc: float = 0.5) -> str:
    return "".join(rng.choices(BASES, weights=(1 - gc, gc, gc, 1 - gc), k=length))


def unit(rng: Random, length: int) -> str:
    """Random DNA that is not itself made of exact copies of something shorter."""
    while True:
        letters = dna(rng, length)
        if (letters * 2).find(letters, 1) == length:
            return letters


def tandem(letters: str, length: int) -> str:
    return (letters * (length // len(letters) + 1))[:length]


def mutate(rng: Random, letters: str, errors: Errors) -> str:
    copy = []
    for letter in letters:
        indel = rng.random()
        if indel < errors.indels / 2:
            continue
        copy.append(rng.choice(BASES.replace(letter, "")) if rng.random() < errors.substitutions else letter)
        if indel < errors.indels:
            copy.append(rng.choice(BASES))
    return "".join(copy)


def any_scale(rng: Random, low: int, high: int) -> int:
    """A length whose logarithm is uniform."""
    return round(math.exp(rng.uniform(math.log(low), math.log(high))))


def plain_array(rng: Random) -> Case:
    period = any_scale(rng, 5, 5000)
    return Case(tandem(unit(rng, period), max(2000, 6 * period)), (period,))


def two_copies(rng: Random) -> Case:
    period = any_scale(rng, 50, 5000)
    return Case(unit(rng, period) * 2, (period,))


def short_read(rng: Random) -> Case:
    period = any_scale(rng, 2, 50)
    return Case(tandem(unit(rng, period), 150), (period,))


def tenth_of_a_read(rng: Random) -> Case:
    period = any_scale(rng, 2, 200)
    return Case(dna(rng, 4000) + tandem(unit(rng, period), 1000) + dna(rng, 5000), (period,))


def higher_order(divergence: float, rng: Random) -> Case:
    monomers = rng.randint(2, 14)
    ancestor = unit(rng, any_scale(rng, 40, 400))
    letters = mutate(rng, ancestor * monomers, Errors(divergence, divergence / 20))
    return Case(tandem(letters, max(20_000, 8 * len(letters))), (len(letters),), len(letters) / monomers)


def telomere(rng: Random) -> Case:
    letters = ""
    while len(letters) < 4000:
        letters += ("TTAGGG" if rng.random() < 0.6 else rng.choice(TELOMERE_VARIANTS)) * rng.randint(1, 6)
    return Case(letters + dna(rng, rng.randrange(20_000)), (6,))


def two_arrays(rng: Random) -> Case:
    while True:
        short, long = sorted(any_scale(rng, 5, 1000) for _ in range(2))
        if long >= 1.2 * short and long % short:
            letters = "".join(
                tandem(unit(rng, period), rng.randint(4000, 10_000)) for period in (short, long)
            )
            return Case(letters, (short, long))


ASSEMBLY, ACCURATE, NOISY = Errors(0.01, 0.001), Errors(0.05, 0.01), Errors(0.04, 0.06)
# Each row: its name, its model, the errors that are added, and how many records are drawn.
EXPERIMENTS: tuple[tuple[str, Model, Errors, int], ...] = (
    ("array, period 5-5000, six copies and 2 kb or more", plain_array, ACCURATE, 1000),
    ("the same", plain_array, NOISY, 1000),
    ("two copies, period 50-5000", two_copies, ACCURATE, 300),
    ("150 bases, period 2-50", short_read, ASSEMBLY, 300),
    ("a tenth of 10 kb, period 2-200", tenth_of_a_read, ACCURATE, 300),
    ("the same", tenth_of_a_read, NOISY, 300),
    ("telomere with 40% variant repeats, and a flank", telomere, ACCURATE, 200),
    ("higher-order, monomers 2% from their ancestor", partial(higher_order, 0.02), ASSEMBLY, 100),
    ("higher-order, 5%", partial(higher_order, 0.05), ASSEMBLY, 100),
    ("higher-order, 15%", partial(higher_order, 0.15), ASSEMBLY, 100),
    ("higher-order, 5%", partial(higher_order, 0.05), NOISY, 100),
    ("higher-order, 15%", partial(higher_order, 0.15), NOISY, 100),
    ("two arrays, periods 5-1000", two_arrays, ASSEMBLY, 300),
    ("the same", two_arrays, NOISY, 300),
)


class MarkovChain:
    """DNA with the word frequencies of a genome, and none of its repeats."""

    def __init__(self, fasta: Path) -> None:
        with gzip.open(fasta, "rt") if fasta.suffix == ".gz" else fasta.open() as lines:
            text = "".join(line.strip() for line in lines if not line.startswith(">"))
        text = text.upper().replace("N", "")[:MARKOV_TRAINING_BASES]
        words = Counter(text[i : i + MARKOV_ORDER + 1] for i in range(len(text) - MARKOV_ORDER))
        self.contexts = [""]
        for _ in range(MARKOV_ORDER):
            self.contexts = [context + base for context in self.contexts for base in BASES]
        self.sums = {c: list(accumulate(words[c + base] + 1 for base in BASES)) for c in self.contexts}

    def draw(self, rng: Random, length: int) -> str:
        context = rng.choice(self.contexts)
        letters = []
        for _ in range(length):
            a, c, g, total = self.sums[context]
            point = rng.random() * total
            letters.append(BASES[(point >= a) + (point >= c) + (point >= g)])
            context = context[1:] + letters[-1]
        return "".join(letters)


def call(program: Path, records: Iterable[str]) -> list[Row]:
    with tempfile.NamedTemporaryFile("w", suffix=".fa") as fasta:
        fasta.writelines(f">{index}\n{letters}\n" for index, letters in enumerate(records))
        fasta.flush()
        table = subprocess.check_output([program.resolve(), "-q", fasta.name], text=True)
    return list(csv.DictReader(table.splitlines(), delimiter="\t"))


def is_near(called: str, truth: float) -> bool:
    return called != "NA" and abs(int(called) - truth) <= TOLERANCE * truth


def verdicts(case: Case, row: Row) -> tuple[bool, bool, bool]:
    """Whether the period is right, whether the monomer is too, and whether every true period is listed."""
    period = any(is_near(row["period"], truth) for truth in case.periods)
    monomer = is_near(row["monomer"], case.monomer) if case.monomer else row["monomer"] == row["period"]
    listed = row["top_periods"].split(",")
    return period, period and monomer, all(any(is_near(x, truth) for x in listed) for truth in case.periods)


def array_table(program: Path, seed: int) -> Iterator[str]:
    yield "| simulation | substitutions + indels | records | `period` | and `monomer` | in `top_periods` |"
    yield "|---|---|--:|--:|--:|--:|"
    for name, model, errors, records in EXPERIMENTS:
        rng = Random(f"{seed} {name} {errors}")
        cases = [model(rng) for _ in range(records)]
        rows = call(program, (mutate(rng, case.letters, errors) for case in cases))
        columns = zip(*map(verdicts, cases, rows), strict=True)
        shares = " | ".join(f"{sum(column) / records:.1%}" for column in columns)
        yield f"| {name} | {errors} | {records} | {shares} |"


def null_table(program: Path, seed: int, genomes: list[Path]) -> Iterator[str]:
    sources: dict[str, Callable[[Random, int], str]] = {
        "random, 20-70% GC": lambda rng, length: dna(rng, length, rng.uniform(0.2, 0.7))
    }
    sources |= {f"Markov chain of {genome.name}": MarkovChain(genome).draw for genome in genomes}
    yield "| calls in DNA without a period | " + " | ".join(f"{n:,} bases" for n, _ in NULL_SIZES) + " |"
    yield "|---|" + "--:|" * len(NULL_SIZES)
    for name, draw in sources.items():
        rng = Random(f"{seed} {name}")
        cells = []
        for length, records in NULL_SIZES:
            rows = call(program, (draw(rng, length) for _ in range(records)))
            cells.append(f"{sum(row['period'] != 'NA' for row in rows)} of {records:,}")
        yield f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dnaperiod", type=Path, help="the program to measure")
    parser.add_argument("genomes", type=Path, nargs="*", help="FASTA files to fit Markov chains to")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for line in array_table(options.dnaperiod, options.seed):
        print(line, flush=True)
    print()
    for line in null_table(options.dnaperiod, options.seed, options.genomes):
        print(line, flush=True)


if __name__ == "__main__":
    main()
