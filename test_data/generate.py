#!/usr/bin/env python3
"""Writes the samples in this folder. They are invented sequence, the same on every run."""

import random
import textwrap
from pathlib import Path

SEED = 171


def dna(rng: random.Random, length: int) -> str:
    return "".join(rng.choices("ACGT", k=length))


def mutated(rng: random.Random, letters: str, substitutions: float, indels: float = 0) -> str:
    def one(letter: str) -> str:
        draw = rng.random()
        if draw < indels:
            return rng.choice(["", letter + rng.choice("ACGT")])
        return rng.choice("ACGT".replace(letter, "")) if draw < indels + substitutions else letter

    return "".join(map(one, letters))


def sample(rng: random.Random) -> dict[str, str]:
    monomer = dna(rng, 171)
    unit = "".join(mutated(rng, monomer, 0.12) for _ in range(6))
    minisatellite = mutated(rng, dna(rng, 42) * 120, 0.03)
    return {
        "higher_order 6 monomers of 171 bases to a unit of 1026": mutated(rng, unit * 30, 0.01),
        "telomere TTAGGG": mutated(rng, "TTAGGG" * 500, 0.01),
        "mixed a 42-base array between random flanks": dna(rng, 4000)
        + minisatellite
        + dna(rng, 4000).lower(),
        "random no period": dna(rng, 8000) + "N" * 200 + dna(rng, 2000),
    }


def rolling_circle_reads(rng: random.Random) -> list[str]:
    """Noisy copies of inserts of 300 and 520 bases, and a few reads with no repeat."""
    reads = [mutated(rng, dna(rng, size) * rng.randint(6, 9), 0.03, 0.04) for size in [300] * 6 + [520] * 3]
    return [*reads, dna(rng, 2000), dna(rng, 1500)]


def genome(rng: random.Random) -> dict[str, str]:
    """Two chromosomes of one satellite family. The first has a higher order, and the second a gap."""
    monomer = dna(rng, 171)
    classes = [mutated(rng, monomer, 0.12) for _ in range(6)]
    variants = ["".join(classes), "".join(classes[:2] + classes[4:])]
    centromere = mutated(rng, "".join(rng.choices(variants, weights=(3, 1), k=24)), 0.005)
    left, right = "CCCTAA" * 80 + dna(rng, 3000), dna(rng, 3000) + "TTAGGG" * 120
    satellites = mutated(rng, monomer * 30, 0.04) + dna(rng, 1500) + "N" * 100 + dna(rng, 42) * 30
    return {
        "chr1": left + centromere + right,
        "chr2": "CCCTAA" * 100 + dna(rng, 2000) + satellites + dna(rng, 1000),
    }


def expansion(rng: random.Random) -> dict[str, str]:
    """Aligned reads of a CAG repeat whose alleles have 20 and 80 copies. Two long ones are clipped there."""
    left, right = dna(rng, 299) + "T", "T" + dna(rng, 299)
    sam = "@SQ\tSN:chr4\tLN:660\n"
    forms = ["660M", "330M3I330M", "660M", "330M180I330M", "312M528S", "330M174I330M", "525S315M"]
    for number, (cigar, copies) in enumerate(zip(forms, [20, 21, 20, 80, 80, 78, 80], strict=True), 1):
        letters = left + mutated(rng, "CAG" * copies, 0.005) + right
        start = 346 if cigar.startswith("525S") else 1
        sam += f"read{number}\t{rng.choice([0, 16])}\tchr4\t{start}\t60\t{cigar}\t*\t0\t0\t{letters}\t*\n"
    return {
        "expansion/ref.fa": fasta({"chr4": left + "CAG" * 20 + right}),
        "expansion/loci.bed": "chr4\t300\t360\n",
        "expansion/reads.sam": sam,
    }


def fasta(records: dict[str, str]) -> str:
    return "".join(f">{title}\n{textwrap.fill(letters, 80)}\n" for title, letters in records.items())


def files() -> dict[str, str]:
    rng = random.Random(SEED)
    records = sample(rng)
    reads = enumerate(rolling_circle_reads(rng), 1)
    return {
        "sample.fa": fasta(records),
        "genome.fa": fasta(genome(rng)),
        "reads.fq": "".join(f"@read{number}\n{read}\n+\n{'5' * len(read)}\n" for number, read in reads),
        **expansion(rng),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (Path(__file__).parent / name).write_text(text)
