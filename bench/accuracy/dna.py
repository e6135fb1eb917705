"""Random DNA, errors, and the reading of FASTA."""

import gzip
import math
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, product
from pathlib import Path
from random import Random

BASES = "ACGT"
MARKOV_ORDER = 5
MARKOV_TRAINING_BASES = 5_000_000


@dataclass(frozen=True)
class Errors:
    """Errors per base. Half of the indels are insertions, and each is one base long."""

    substitutions: float
    indels: float

    def __str__(self) -> str:
        return f"{100 * self.substitutions:g}% + {100 * self.indels:g}%"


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


def reverse_complement(letters: str) -> str:
    return letters.translate(str.maketrans("ACGTacgt", "TGCAtgca"))[::-1]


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


def read_fasta(file: Path) -> list[tuple[str, str]]:
    """The title and the letters of each record."""
    text = gzip.decompress(file.read_bytes()).decode() if file.suffix == ".gz" else file.read_text()
    records = (record.partition("\n") for record in text.split(">")[1:])
    return [(title, body.replace("\n", "")) for title, _, body in records]


class MarkovChain:
    """DNA with the word frequencies of a genome, and none of its repeats."""

    def __init__(self, fasta: Path) -> None:
        text = "".join(letters for _, letters in read_fasta(fasta))
        text = text.upper().replace("N", "")[:MARKOV_TRAINING_BASES]
        words = Counter(text[i : i + MARKOV_ORDER + 1] for i in range(len(text) - MARKOV_ORDER))
        self.contexts = ["".join(word) for word in product(BASES, repeat=MARKOV_ORDER)]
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
