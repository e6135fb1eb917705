"""dnaperiod trf, as its callers run it. tests/workflow/test_tral.py drives a real one."""

import gzip
import html
import math
import random
import re
import shutil
import subprocess

import pytest
from program import PROGRAM, dna, failure, fasta, mutated, output, plain_build_only, run

NUMBERS = "2 7 7 80 10 50 500"
STEM = "in.fa." + NUMBERS.replace(" ", ".")
EXAMPLE = "T" * 3 + dna(94, 1) + "TTC" + "CAG" * 8 + "CAA" + "CAG" * 6 + "CG" + "CAG" * 5 + "ATT" + dna(97, 2)


def rows(text, numbers=NUMBERS, *flags):
    lines = output("trf", "-", *numbers.split(), "-ngs", *flags, stdin=text).splitlines()
    return [line.split(" ") for line in lines if not line.startswith("@")]


def files(folder, text, *flags, numbers=NUMBERS):
    (folder / "in.fa").write_text(text)
    output("trf", folder / "in.fa", *numbers.split(), *flags, cwd=folder)
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != "in.fa"}


def noisy(unit, copies, seed):
    rng = random.Random(seed)
    return "".join(
        rng.choices(["", x, x + rng.choice("ACGT")], weights=(1, 60, 1))[0]
        for x in mutated(unit * copies, 0.04, seed)
    )


def landscape():
    return "".join(
        dna(80, i) + noisy(dna(size, 100 + i), 3 + 60 // size, i)
        for i, size in enumerate([1, 2, 3, 5, 8, 13, 21, 34, 55, 70] * 3)
    )


def test_the_fields_of_a_known_row():
    [row] = rows(fasta(a=EXAMPLE))
    assert " ".join(row[:14]) == "101 162 3 21.0 3 93 3 108 33 33 32 0 1.58 CAG"
    assert row[14:] == [EXAMPLE[100:162], EXAMPLE[50:100], EXAMPLE[162:212]]


def best_score(tract, pattern, match, mismatch, indel):
    row = [0] * len(pattern)
    for letter in tract:
        row = [
            max(row[j - 1] + (match if letter == pattern[j] else -mismatch), row[j] - indel)
            for j in range(len(row))
        ]
        for j in [*range(len(row))] * 2:
            row[j] = max(row[j], row[j - 1] - indel)
    return max(row)


@pytest.mark.parametrize("numbers", [NUMBERS, "2 3 5 75 20 33 100", "3 10 4 80 10 30 60"])
def test_score_and_composition_follow_from_the_consensus_and_the_tract(numbers):
    letters, (*weights, _, _, least, longest) = landscape(), map(int, numbers.split())
    found = rows(fasta(a=letters), numbers)
    assert len(found) >= 25
    for start, end, period, copies, size, _, _, score, *shares, entropy, pattern, tract, _, _ in found:
        assert tract == letters[int(start) - 1 : int(end)]
        assert (int(period) <= longest, float(copies) >= 1.8, int(size)) == (True, True, len(pattern))
        assert least <= int(score) == best_score(tract, pattern, *weights)
        assert shares == [str(100 * tract.count(base) // len(tract)) for base in "ACGT"]
        assert (
            entropy
            == f"{sum(n / len(tract) * math.log2(len(tract) / n) for n in map(tract.count, set(tract))):.2f}"
        )


@pytest.mark.skipif(not shutil.which("trf"), reason="no trf")
def test_perfect_repeats_give_the_rows_of_trf(tmp_path):
    sizes = (1, 2, 3, 4, 6, 11, 29, 30, 64, 171, 499)
    text = fasta(
        **{
            f"r{size}_{i}": "N" * 20 + (dna(size, size) * 400)[: 31 + size * (2 + 3 * i)] + "N" * 20
            for size in sizes
            for i in range(2)
        }
    )
    (tmp_path / "in.fa").write_text(text)
    theirs = subprocess.run(
        ["trf", "in.fa", *NUMBERS.split(), "-h", "-ngs"], cwd=tmp_path, capture_output=True, text=True
    )
    assert output("trf", "-", *NUMBERS.split(), "-ngs", stdin=text) == theirs.stdout != ""


def test_short_tracts_and_inner_repeats():
    assert rows(fasta(a="TG" + "CA" * 4 + "GT"), "2 7 7 80 10 5 500")[0][:8] == [
        "3",
        "10",
        "2",
        "4.0",
        "2",
        "100",
        "0",
        "16",
    ]
    nested = fasta(a=(dna(100) + "N" + "CAG" * 12 + "N") * 5)
    assert {row[2] for row in rows(nested, "2 7 7 80 10 50 10")} == {"3"}
    assert {row[2] for row in rows(nested)} == {"3", "138"}


def test_multiples_come_only_with_r():
    assert [row[2] for row in rows(fasta(a="CAG" * 40))] == ["3"]
    assert [row[2] for row in rows(fasta(a="CAG" * 40), NUMBERS, "-r")] == ["3", "6", "9"]


def test_data_and_mask(tmp_path):
    text = ">one two\n" + EXAMPLE[:20].lower() + "-" + EXAMPLE[20:] + "R\n>none\nACGT\n"
    found = files(tmp_path, text, "-mh", "-l", "6")
    assert found.keys() == {f"{STEM}.dat", f"{STEM}.mask"}
    *credit, rest = found[f"{STEM}.dat"].split("\n", 6)
    assert credit[-1] == "Version 4.09"
    assert not any(line[:1].isdigit() for line in credit)
    heading = "\n\nSequence: {}\n\n\n\nParameters: 2 7 7 80 10 50 500\n\n\n"
    assert rest == heading.format("one two") + " ".join(rows(text)[0][:15]) + "\n" + heading.format("none")
    masked = EXAMPLE[:100] + "N" * 62 + EXAMPLE[162:] + "R"
    assert (
        found[f"{STEM}.mask"]
        == ">one two\n" + "".join(masked[i : i + 60] + "\n" for i in range(0, 263, 60)) + "\n>none\nACGT\n\n"
    )


def test_ngs_names_only_records_with_rows():
    text = output("trf", "-", *NUMBERS.split(), "-ngs", "-h", stdin=f">none\nACGT\n>a b\n{'A' * 30}\n")
    assert text == f"@a b\n1 30 1 30.0 1 100 0 60 100 0 0 0 0.00 A {'A' * 30} . .\n"


def test_pages_of_one_record(tmp_path):
    assert files(tmp_path, fasta(a="ACGT")).keys() == {f"{STEM}.1.html", f"{STEM}.1.txt.html"}
    found = files(tmp_path, fasta(a=("CAG" * 10 + "N" * 600) * 121))
    assert [found[f"{STEM}.{page}.txt.html"].count("Indices: ") for page in (1, 2)] == [120, 1]


def test_pages_of_several_records_hold_the_alignments_of_the_rows(tmp_path):
    text = fasta(none="ACGT", **{"<b>&": landscape()})
    found = files(tmp_path, text, "-f")
    stem = STEM.replace("in.fa", "in.fa.s2")
    assert found.keys() == {f"{STEM}.summary.html", f"{stem}.1.html", f"{stem}.1.txt.html"}
    assert (
        f'<A TARGET="{stem}.1.html" HREF="{stem}.1.html">&lt;b&gt;&amp;</A>' in found[f"{STEM}.summary.html"]
    )
    assert all("<b>" not in page for page in found.values())
    head, *parts = found[f"{stem}.1.txt.html"].split("    Indices: ")
    assert "Sequence: <b>&\n" in html.unescape(head)
    for part, row in zip(parts, rows(text), strict=True):
        assert part.startswith(
            f"{row[0]}--{row[1]}  Score: {row[7]}\n"
            f"    Period size: {row[2]}  Copynumber: {row[3]}  Consensus size: {row[4]}\n"
        )
        pairs = re.findall(r"^ +\d+ ([-ACGT ]+)\n +\d+ ([-ACGT ]+)\n\n", part, re.MULTILINE)
        tract, pattern = ("".join(lines).replace(" ", "") for lines in zip(*pairs, strict=True))
        assert tract.replace("-", "") == row[14]
        assert (row[13] * 100).startswith(pattern.replace("-", ""))
        assert sum(2 if a == b else -7 for a, b in zip(tract, pattern, strict=True)) == int(row[7])


def test_a_link_named_trf(tmp_path):
    (tmp_path / "trf").symlink_to(PROGRAM)
    (tmp_path / "in.fa.gz").write_bytes(gzip.compress(fasta(a=EXAMPLE).encode()))
    version = subprocess.run([tmp_path / "trf", "-v"], capture_output=True, text=True, check=True)
    assert version.stderr.startswith("\nTandem Repeats Finder, Version 4.09\n")
    assert "dnaperiod" in version.stderr
    subprocess.run([tmp_path / "trf", "in.fa.gz", *NUMBERS.split(), "-d", "-h"], cwd=tmp_path, check=True)
    assert "\n101 162 3 " in (tmp_path / "in.fa.gz.2.7.7.80.10.50.500.dat").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("trf in.fa 2 7 7 70 10 50 500", "75 or 80"),
        ("trf in.fa 2 -7 7 80 10 50 500", "Mismatch"),
        ("trf in.fa 2 7 7 80 10 50 2001", "MaxPeriod"),
        ("trf in.fa 2 7 7 80 10 50", "needs FILE"),
        (f"trf - {NUMBERS}", "only with -ngs"),
        (f"trf in.fa {NUMBERS} -l", "needs a value"),
        (f"in.fa {NUMBERS} -d -h", "'dnaperiod trf'"),
    ],
)
def test_misuse(tmp_path, words, cause):
    assert cause in failure(2, *words.split(), cwd=tmp_path)


@pytest.mark.parametrize(
    "text", ["", fasta(a=EXAMPLE, b=EXAMPLE) * 2000 + ">p\nMEEPQ\n"], ids=["empty", "protein"]
)
def test_a_fault_leaves_no_file(tmp_path, text):
    (tmp_path / "in.fa").write_text(text)
    failure(1, "trf", "in.fa", *NUMBERS.split(), "-d", "-m", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["in.fa"]


def test_an_unknown_flag_only_warns():
    result = run("trf", "-", *NUMBERS.split(), "-ngs", "-z", stdin=fasta(a=EXAMPLE))
    assert (result.returncode, "'-z'" in result.stderr, result.stdout.count("\n")) == (0, True, 2)


@plain_build_only
def test_arrays_across_blocks_come_once_and_whole_on_any_threads():
    block = 1 << 18
    letters = (
        dna(block - 50)
        + "N"
        + "CAG" * 40
        + "N"
        + dna(1000, 1)
        + "N"
        + mutated(dna(171, 2) * 4000, 0.02)
        + "N"
        + dna(999, 3)
    )
    one, many = (rows(fasta(a=letters), NUMBERS, "--threads", threads) for threads in (1, 4))
    assert one == many
    assert [(int(row[0]), row[2]) for row in one if int(row[7]) > 200] == [
        (block - 48, "3"),
        (pytest.approx(block + 1074, abs=5), "171"),
    ]
    assert max(float(row[3]) for row in one) == 4000
