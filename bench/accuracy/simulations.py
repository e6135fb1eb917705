"""Simulated arrays and reads whose periods are known."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from dna import Errors, any_scale, dna, mutate, tandem, unit

TELOMERE_VARIANTS = ("TCAGGG", "TGAGGG", "TTGGGG", "CTAGGG", "TTAGGGG", "TTTAGGG", "TAGGG")


@dataclass(frozen=True)
class Case:
    """A record, and the periods that are right for it."""

    letters: str
    periods: tuple[int, ...]
    monomer: float = 0  # 0 where it equals the period


Model = Callable[[Random], Case]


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


def a_rich(rng: Random) -> Case:
    period = rng.randint(15, 60)
    letters = ["A"] * period
    for place in rng.sample(range(period), period // 4):
        letters[place] = rng.choice("CGT")
    return Case("".join(letters) * 15, (period,))


def higher_order(divergence: float, rng: Random) -> Case:
    monomers = rng.randint(2, 14)
    ancestor = unit(rng, any_scale(rng, 40, 400))
    letters = mutate(rng, ancestor * monomers, Errors(divergence, divergence / 20))
    return Case(tandem(letters, max(20_000, 8 * len(letters))), (len(letters),), len(letters) / monomers)


def with_variant(rng: Random) -> Case:
    """Twelve copies of a higher-order unit, of which four lack some monomers."""
    ancestor = unit(rng, any_scale(rng, 100, 300))
    monomers = [mutate(rng, ancestor, Errors(0.1, 0.003)) for _ in range(rng.randint(6, 14))]
    whole, variant = "".join(monomers), "".join(monomers[rng.randint(1, 3) :])
    copies = rng.sample([whole, variant], counts=[8, 4], k=12)
    return Case("".join(copies), (len(whole), len(variant)), len(ancestor))


def with_broken_monomer(rng: Random) -> Case:
    """A higher-order unit that is no whole number of monomers long."""
    ancestor = unit(rng, any_scale(rng, 60, 300))
    length = round(len(ancestor) * (rng.randint(5, 12) + rng.uniform(0.2, 0.8)))
    letters = mutate(rng, tandem(ancestor, length), Errors(0.08, 0.003))
    return Case(letters * 12, (len(letters),), len(ancestor))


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


@dataclass(frozen=True)
class Experiment:
    name: str
    model: Model
    errors: Errors
    records: int

    @property
    def is_clean(self) -> bool:
        """Whether a record is one array, as an assembly or an accurate read holds it."""
        return self.errors != NOISY and self.model not in (two_arrays, with_variant)

    def draw(self, seed: int) -> list[Case]:
        rng = Random(f"{seed} {self.name} {self.errors}")
        cases = [self.model(rng) for _ in range(self.records)]
        return [Case(mutate(rng, case.letters, self.errors), case.periods, case.monomer) for case in cases]


ASSEMBLY, ACCURATE, NOISY = Errors(0.01, 0.001), Errors(0.05, 0.01), Errors(0.04, 0.06)
EXPERIMENTS = (
    Experiment("array, period 5-5000", plain_array, ACCURATE, 1000),
    Experiment("array, period 5-5000", plain_array, NOISY, 1000),
    Experiment("two copies, period 50-5000", two_copies, ACCURATE, 300),
    Experiment("150 bases, period 2-50", short_read, ASSEMBLY, 300),
    Experiment("a tenth of 10 kb, period 2-200", tenth_of_a_read, ACCURATE, 300),
    Experiment("a tenth of 10 kb, period 2-200", tenth_of_a_read, NOISY, 300),
    Experiment("A-rich unit", a_rich, ACCURATE, 200),
    Experiment("telomere with variants and a flank", telomere, ACCURATE, 200),
    Experiment("higher-order, 2%", partial(higher_order, 0.02), ASSEMBLY, 100),
    Experiment("higher-order, 5%", partial(higher_order, 0.05), ASSEMBLY, 100),
    Experiment("higher-order, 15%", partial(higher_order, 0.15), ASSEMBLY, 100),
    Experiment("higher-order, 5%", partial(higher_order, 0.05), NOISY, 100),
    Experiment("higher-order, 15%", partial(higher_order, 0.15), NOISY, 100),
    Experiment("higher-order with a variant", with_variant, ASSEMBLY, 100),
    Experiment("higher-order with a broken monomer", with_broken_monomer, ASSEMBLY, 100),
    Experiment("two arrays, periods 5-1000", two_arrays, ASSEMBLY, 300),
    Experiment("two arrays, periods 5-1000", two_arrays, NOISY, 300),
)
