"""dnaperiod spectrum."""

import math
import random

import pytest
from program import (
    dna,
    failure,
    fasta,
    has_gpu,
    instruction_sets,
    need_gpu,
    output,
    plain_build_only,
    table,
)


def skewed(rng, length, gc):
    return "".join(rng.choices("ATCG", [1 - gc, 1 - gc, gc, gc], k=length))


def planted(length, period, word="AA", chance=0.3, seed=0):
    rng = random.Random(seed)
    letters = list(dna(length, seed))
    for turn in range(int((length - len(word)) / period)):
        if rng.random() < chance:
            at = round(turn * period)
            letters[at : at + len(word)] = word
    return "".join(letters)


def rows(*options, **records):
    return table("spectrum", *options, stdin=fasta(**records))


def values(row):
    return row["signal"], row["period"], row["power"], row["p_value"]


@pytest.mark.parametrize(
    ("period", "word"), [(10.4, "AA"), (8.3, "TTT"), (10.0, "AAAA"), (11.15, "TTTT"), (13.6, "AAAAA")]
)
def test_a_planted_period_is_found(period, word):
    codon, helical = rows(x=planted(100_000, period, word, chance=0.5))
    assert list(helical) == ["name", "start", "end", "signal", "period", "power", "p_value"]
    assert (codon["signal"], codon["period"], helical["signal"]) == ("codon", "3.00", "AA/TT")
    assert float(helical["period"]) == pytest.approx(period, abs=0.05)
    assert float(helical["p_value"]) < 1e-20


def test_the_codon_signal_does_not_pass_for_a_helical_one():
    rng = random.Random(1)
    genes = "".join(rng.choice("AGGC") + rng.choice("AATC") + rng.choice("ACGT") for _ in range(60_000))
    codon, helical = rows(x=genes)
    assert float(codon["p_value"]) < 1e-100
    assert float(helical["p_value"]) > 0.01


def test_signal_range_and_lags():
    letters = planted(60_000, 21.5, "GCGCGC", chance=0.6)
    _, other, found = rows(
        "--signal", "AT", "--signal", "GC", "--range", "15-30", "--lags", "20-300", x=letters
    )
    assert (other["signal"], found["signal"]) == ("AT", "GC")
    assert float(found["period"]) == pytest.approx(21.5, abs=0.05)
    assert float(found["power"]) > 5 * float(other["power"])


@pytest.mark.parametrize(
    ("typed", "name", "same_as"),
    [("ww", "WW", "AA/AT/TA/TT"), ("aa, uu", "AA/UU", "AA/TT"), ("RN", "RN", "AN/GN/AA")],
)
def test_signals_as_they_are_typed(typed, name, same_as):
    _, first, second = rows("--signal", typed, "--signal", same_as, x=dna(5000))
    assert first["signal"] == name
    assert values(first)[1:] == values(second)[1:]


def test_the_full_curve_holds_the_row():
    letters = planted(5000, 10.4)
    codon, *curve = rows("--full", x=letters)
    assert [row["period"] for row in curve] == [f"{period / 100:.2f}" for period in range(800, 1401)]
    short = rows(x=letters)
    assert short[0] == codon
    assert short[1] in curve
    assert float(short[1]["power"]) == max(float(row["power"]) for row in curve)


def test_a_pool_adds_up_short_reads():
    reads = {f"r{seed}": planted(147, 10.2, "AAA", seed=seed) for seed in range(1500)}
    _, helical = rows("--pool", **reads, tiny="A" * 20)
    assert (helical["name"], helical["start"], helical["end"]) == ("pooled", "0", str(1500 * 147 + 20))
    assert float(helical["period"]) == pytest.approx(10.2, abs=0.1)
    assert float(helical["p_value"]) < 1e-10
    assert values(helical) == values(rows("--pool", **reads)[1])


def test_a_pool_counts_each_base_once():
    letters = dna(9000)
    overlapping = ["-r", "x:1-3000", "-r", "x:2001-5000", "-r", "x:2101-2200", "-r", "x:5001-9000"]
    assert rows("--pool", *overlapping, x=letters) == rows("--pool", a=letters[:5000], b=letters[5000:])
    assert "--step" in failure(2, "spectrum", "--pool", "-w", 1000, "-s", 100)


def test_each_file_has_its_own_pool(tmp_path):
    texts = [fasta(a=dna(900), b=dna(700, 1)), "", fasta(c=dna(800, 2))]
    paths = [tmp_path / f"{number}.fa" for number in range(3)]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    together = table("spectrum", "--pool", "--with-filename", *paths)
    assert together == [row for path in paths for row in table("spectrum", "--pool", "--with-filename", path)]
    assert [row["end"] for row in together[::2]] == ["1600", "0", "800"]


def test_a_window_or_region_equals_its_sequence():
    letters = planted(4000, 10.4) + "N" * 70 + dna(4930)
    windows = rows("-r", "x:1001-9000", "-w", "5k", "-s", "3k", x=letters)
    assert [(row["start"], row["end"]) for row in windows[::2]] == [("1000", "6000"), ("4000", "9000")]
    assert list(map(values, windows)) == list(map(values, rows(a=letters[1000:6000], b=letters[4000:])))


@pytest.mark.parametrize("letters", ["", "ACGT", dna(41), "N" * 500, "A" * 500])
def test_nothing_to_measure(letters):
    for options in ([], ["--full"], ["--pool"]):
        found = rows(*options, x=letters)
        assert list(map(values, found)) == [("codon", "NA", "NA", "NA"), ("AA/TT", "NA", "NA", "NA")]


@pytest.mark.parametrize("unit", ["AC", "AAT", "TTAGGG", "AAAAACGCGC"])
def test_perfect_repeats_give_numbers(unit):
    for row in rows("--signal", "AN", "--range", "2-20", x=unit * 2000):
        assert math.isfinite(float(row["power"]))
        assert 0 < float(row["p_value"]) <= 1


def mixed_input():
    return fasta(a=dna(150), long=planted(300_000, 10.4) + "N" * 20_000 + dna(250_000), b=dna(3000, 1))


@pytest.mark.parametrize("mode", [[], ["--pool"], ["--full", "-w", "280k"]])
def test_same_bytes_on_any_threads_and_instruction_set(mode):
    text = mixed_input()
    expected = output("spectrum", "-t", 1, *mode, stdin=text)
    for isa in instruction_sets():
        assert output("spectrum", "-t", 3, *mode, stdin=text, env={"DNAPERIOD_ISA": isa}) == expected


def test_same_bytes_with_cuda():
    need_gpu()
    cpu, cuda = (output("spectrum", "--backend", name, stdin=mixed_input()) for name in ("cpu", "cuda"))
    assert cpu == cuda


def test_a_missing_gpu_is_an_error():
    if has_gpu():
        pytest.skip("there is a GPU")
    assert "CUDA" in failure(1, "spectrum", "--backend", "cuda", stdin=fasta(x=dna(100)))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--signal", "AAA"], "two IUPAC letters"),
        (["--signal", "AZ"], "two IUPAC letters"),
        (["--signal", "NN"], "every dinucleotide"),
        (["--signal", "/"], "name dinucleotides"),
        (["--signal", "codon"], "always has its row"),
        (["--range", "14-8"], "ends before"),
        (["--range", "1-8"], "from 2 to"),
        (["--range", "nan-8"], "from 2 to"),
        (["--range", "9,5-11"], "not a period"),
        (["--range", "150-200"], "raise --lags"),
        (["--lags", "100-30"], "12 lags or more"),
        (["--lags", "30-1M"], "the limit is 10000"),
    ],
)
def test_bad_options(options, cause):
    assert cause in failure(2, "spectrum", *options)


def assert_calibrated(found):
    """For 1000 p-values or so: within four standard deviations, those of the program's own draws included."""
    for signal in {row["signal"] for row in found}:
        p_values = [
            float(row["p_value"]) for row in found if row["signal"] == signal and row["p_value"] != "NA"
        ]
        assert 0.02 < sum(p < 0.05 for p in p_values) / len(p_values) < 0.085, signal
        assert 0.42 < sum(p < 0.5 for p in p_values) / len(p_values) < 0.58, signal


@plain_build_only
@pytest.mark.parametrize(("length", "gc"), [(75, 0.5), (150, 0.25), (150, 0.7), (600, 0.7), (3000, 0.25)])
def test_p_values_are_calibrated(length, gc):
    letters = skewed(random.Random(length), 1000 * length, gc)
    assert_calibrated(rows("-w", length, "--signal", "AA/TT", "--signal", "WW", "--signal", "GC", x=letters))


@plain_build_only
def test_p_values_are_calibrated_where_bases_stick_together_or_are_missing():
    rng = random.Random(3)
    sticky = "".join(letter * rng.choice([1, 1, 1, 2, 3]) for letter in dna(1_875_000))
    assert_calibrated(rows("-w", 3000, x=sticky))
    assert_calibrated(rows("-w", 1000, x="".join(rng.choices("ACGTACGTN", k=1_000_000))))


@plain_build_only
def test_p_values_are_calibrated_over_a_wide_range():
    letters = skewed(random.Random(4), 3_000_000, 0.3)
    assert_calibrated(rows("-w", 3000, "--signal", "WW", "--range", "2-20", "--lags", "1-50", x=letters))


@plain_build_only
@pytest.mark.parametrize(("reads", "length"), [(3, 60), (40, 150)])
def test_pooled_p_values_are_calibrated_for_reads_of_mixed_composition(tmp_path, reads, length):
    rng = random.Random(reads)
    names = [f"{number}.fa" for number in range(1000)]
    for name in names:
        (tmp_path / name).write_text(
            "".join(f">r\n{skewed(rng, length, rng.uniform(0.3, 0.7))}\n" for _ in range(reads))
        )
    assert_calibrated(table("spectrum", "--pool", "--with-filename", *names, cwd=tmp_path))
