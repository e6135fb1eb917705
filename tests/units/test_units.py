"""dnaperiod monomers and dnaperiod units, as users run them."""

import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from program import (
    PROGRAM,
    SHARED,
    dna,
    failure,
    fasta,
    instruction_sets,
    mutated,
    need_gpu,
    needs_shared,
    output,
    plain_build_only,
    reverse_complement,
    table,
)

LENGTH = 171
CLASSES = [mutated(dna(LENGTH), 0.12, seed=10 + i) for i in range(8)]
FULL = "".join(CLASSES)
SHORT = "".join(CLASSES[:3] + CLASSES[6:])
HYBRID = "".join(CLASSES[:3]) + CLASSES[3][:85] + CLASSES[5][85:] + "".join(CLASSES[6:])


def array(*variants, seed=1):
    """Of (unit, count) pairs, shuffled between two full units."""
    units = [unit for unit, count in variants for _ in range(count)]
    random.Random(seed).shuffle(units)
    return mutated(variants[0][0] + "".join(units) + variants[0][0], 0.005, seed)


MIXED = array((FULL, 38), (SHORT, 10), (HYBRID, 5))


def counts(rows, column):
    return Counter(row[column] for row in rows)


def library(classes=CLASSES):
    return fasta(**{f"HOR.{i}": letters for i, letters in enumerate(classes, 1)})


def sizes(text, *options):
    rows = table("units", *options, stdin=text)
    return sorted(
        (count, int(size))
        for (_, size), count in Counter((r["variant"], r["monomers"]) for r in rows).items()
    )


def test_variants_are_written_as_the_field_writes_them():
    rows = table("units", stdin=fasta(a=MIXED))
    along = {"1-8": 40, "1-3_7-8": 10, "1-3_4/6_7-8": 5}
    against = {"1-8": 40, "1-2_6-8": 10, "1-2_3/5_6-8": 5}
    assert counts(rows, "variant") == (along if rows[0]["strand"] == "+" else against)
    assert (rows[0]["start"], rows[-1]["end"]) == ("0", str(len(MIXED)))
    assert all(a["end"] == b["start"] for a, b in pairwise(rows))


def test_identity_is_that_with_the_consensus_of_the_class(tmp_path):
    rows = table("monomers", "--consensus", tmp_path / "c.fa", stdin=fasta(a=MIXED))
    lines = (tmp_path / "c.fa").read_text().splitlines()
    consensus = {
        title.split()[3][6:]: letters for title, letters in zip(lines[::2], lines[1::2], strict=True)
    }
    assert len(rows) == 40 * 8 + 10 * 5 + 5 * 6
    for row in rows:
        own = MIXED[int(row["start"]) : int(row["end"])]
        own = own if row["strand"] == "+" else reverse_complement(own)
        equal = sum(a == b for a, b in zip(own, consensus[row["class"]], strict=True))
        assert row["identity"] == f"{equal / LENGTH:.4f}"
        assert equal > 0.96 * LENGTH


@pytest.mark.parametrize("command", ["monomers", "units"])
def test_the_other_strand_gives_the_mirrored_rows(command):
    variants = mutated(dna(40, 5) * 200, 0.03)
    letters = dna(300, 2) + MIXED + dna(3000, 3) + reverse_complement(MIXED[500:30_000]) + variants
    forward = table(command, stdin=fasta(a=letters))
    last = int(forward[-1]["array"])
    mirrored = [
        row
        | {
            "start": str(len(letters) - int(row["end"])),
            "end": str(len(letters) - int(row["start"])),
            "array": str(last + 1 - int(row["array"])),
            "strand": "+-"[row["strand"] == "+"],
        }
        for row in table(command, stdin=fasta(a=reverse_complement(letters)))
    ]
    assert last == 3
    assert mirrored[::-1] == forward


@pytest.mark.parametrize("inserted", [400, 6000])
def test_an_insertion_gets_no_monomer_and_both_sides_share_their_names(inserted):
    left, right = array((FULL, 20)), array((FULL, 10), (SHORT, 3), seed=2)
    text = fasta(a=left + dna(inserted, 7) + right)
    for row in table("monomers", stdin=text):
        assert int(row["end"]) < len(left) + 30 or int(row["start"]) > len(left) + inserted - 30
    rows = table("units", stdin=text)
    assert counts(rows, "variant")["1-8"] >= 32
    assert set(counts(rows, "array")) == ({"1"} if inserted < 1000 else {"1", "2"})


def test_two_units_of_one_family_keep_their_own_classes():
    other = "".join(mutated(dna(LENGTH), 0.12, seed=50 + i) for i in range(5))
    rows = table("units", stdin=fasta(a=array((FULL, 30)) + dna(3000, 7) + array((other, 30))))
    found = Counter((row["array"], row["variant"]) for row in rows)
    assert found["1", "1-8"] >= 31
    assert found["2", "1-5"] >= 31


def test_the_unit_is_the_fullest_variant_though_another_is_commoner():
    assert sizes(fasta(a=array((HYBRID, 68), (FULL, 12), (SHORT, 20)))) == [(12, 8), (20, 5), (70, 6)]


def test_classes_that_are_all_but_equal_are_told_apart_by_their_place():
    twin = CLASSES[1][:50] + reverse_complement(CLASSES[1][50]) + CLASSES[1][51:]
    unit = "".join([*CLASSES[:5], twin, *CLASSES[5:]])
    rows = table("monomers", stdin=fasta(a=array((unit, 50))))
    assert counts(rows, "class") == {str(i): 52 for i in range(1, 10)}


def test_an_array_with_no_order_gets_one_unit_for_each_monomer():
    text = fasta(a=mutated(dna(178) * 400, 0.05))
    monomers, units = table("monomers", stdin=text), table("units", stdin=text)
    assert [(r["start"], r["end"], r["class"], "1") for r in monomers] == [
        (r["start"], r["end"], r["variant"], r["monomers"]) for r in units
    ]
    assert counts(monomers, "class") == {"1": 400}


def test_the_classes_of_a_minisatellite_are_the_variants_of_its_motif():
    motif = "ACAGGGGTGTGGGGCATTCA"
    variants = [motif, motif[:4] + "T" + motif[5:], motif[:2] + "C" + motif[3:17] + "G" + motif[18:]]
    order = random.Random(1).choices(range(3), weights=(6, 3, 1), k=150)
    rows = table("monomers", stdin=fasta(a="".join(variants[i] for i in order)))
    assert [int(row["class"]) - 1 for row in rows] == order
    assert counts(rows, "identity") == {"1.0000": 150}


def test_short_monomers_are_left_out_unless_asked_for():
    text = fasta(a="TTAGGG" * 50, b=dna(500), c="A" * 200)
    assert table("monomers", stdin=text) == []
    assert counts(table("monomers", "--min-monomer", 1, stdin=text), "array") == {"1": 50, "2": 200}


@pytest.mark.parametrize("strand", "+-")
def test_a_library_gives_its_names_phase_and_strand(tmp_path, strand):
    (tmp_path / "l.fa").write_text(library() + fasta(other=dna(170, 9)))
    letters = MIXED[60:] if strand == "+" else reverse_complement(MIXED[60:])
    rows = table("units", "--library", tmp_path / "l.fa", stdin=fasta(a=letters))
    assert counts(rows, "variant") == {"HOR.1-8": 40, "HOR.1-3_7-8": 10, "HOR.1-3_4/6_7-8": 5}
    assert counts(rows, "strand") == {strand: 55}
    assert {(int(row["start"]) + (60 if strand == "+" else 0)) % LENGTH for row in rows[1:]} == {0}


def test_the_classes_of_one_sample_are_a_library_for_another(tmp_path):
    first = table("monomers", "--consensus", tmp_path / "c.fa", stdin=fasta(a=MIXED))
    again = table("monomers", "--library", tmp_path / "c.fa", stdin=fasta(a=MIXED))
    assert again == [row | {"class": "array1." + row["class"]} for row in first]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no records"), (">a\n>b\nACGT\n", "no sequence"), (">a\nACGT\n>a\nACGT\n", "two monomers")],
)
def test_a_bad_library_is_named(tmp_path, text, cause):
    (tmp_path / "l.fa").write_text(text)
    message = failure(1, "units", "--library", tmp_path / "l.fa", stdin=fasta(a=MIXED))
    assert "l.fa" in message
    assert cause in message


def test_no_output_replaces_the_library(tmp_path):
    path = tmp_path / "l.fa"
    path.write_text(library())
    assert "also an output" in failure(
        1, "units", "--library", path, "--consensus", path, stdin=fasta(a=MIXED)
    )
    assert path.read_text() == library()


def test_variants_have_their_count_share_and_length():
    rows = table("units", "--variants", "-", "-o", "/dev/null", stdin=fasta(a=MIXED))
    assert [(r["monomers"], r["count"], r["share"], r["length"]) for r in rows] == [
        ("8", "40", "0.7273", "1368"),
        ("5", "10", "0.1818", "855"),
        ("6", "5", "0.0909", "1026"),
    ]


@pytest.mark.parametrize(("command", "label"), [("monomers", "class"), ("units", "variant")])
def test_bed_and_gff3_hold_the_rows_of_the_table(command, label):
    text = fasta(a=MIXED)
    rows = table(command, stdin=text)
    bed = [line.split("\t") for line in output(command, "--format", "bed", stdin=text).splitlines()]
    assert [f[:4] + f[5:8] for f in bed] == [
        ["a", r["start"], r["end"], r[label], r["strand"], r["start"], r["end"]] for r in rows
    ]
    assert len({(f[3], f[8]) for f in bed}) == len({f[3] for f in bed}) == len({f[8] for f in bed})
    header, *gff = [line.split("\t") for line in output(command, "--format", "gff3", stdin=text).splitlines()]
    assert header == ["##gff-version 3"]
    assert [(int(f[3]) - 1, f[4], f[8].split(";")[1]) for f in gff] == [
        (int(r["start"]), r["end"], "Name=" + r[label]) for r in rows
    ]


def test_a_region_gives_the_rows_of_its_own_sequence():
    cut = table("monomers", stdin=fasta(a=MIXED[1000:30_000]))
    moved = [row | {key: str(int(row[key]) + 1000) for key in ("start", "end")} for row in cut]
    assert table("monomers", "-r", "a:1001-30000", stdin=fasta(a=MIXED)) == moved


def test_odd_arrays_give_rows_that_stay_apart_and_inside_their_record():
    rng = random.Random(3)
    records = {}
    for i in range(150):
        unit = "".join(mutated(dna(rng.choice([2, 5, 13, 40]), i), 0.2, j) for j in range(rng.randint(1, 6)))
        letters = list(unit * rng.randint(2, 40))
        for _ in range(len(letters) // rng.choice([8, 30, 200])):
            at = rng.randrange(len(letters) + 1)
            letters[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(["", "N", "A", dna(12, at)])
        records[f"r{i}"] = "".join(letters)
    rows = table("monomers", "--min-monomer", 1, "--min-length", 10, stdin=fasta(**records))
    assert len(counts(rows, "name")) > 100
    assert all(0 <= int(r["start"]) < int(r["end"]) <= len(records[r["name"]]) for r in rows)
    assert all(0 <= float(r["identity"]) <= 1 for r in rows)
    assert all(a["name"] != b["name"] or int(a["end"]) <= int(b["start"]) for a, b in pairwise(rows))


def reads():
    return fasta(**{f"read{i}": MIXED[i * 900 : i * 900 + 15_000] for i in range(40)})


def test_reads_give_the_same_bytes_on_any_threads():
    assert output("units", "-t", 1, stdin=reads()) == output("units", "-t", 4, stdin=reads())
    assert len(counts(table("units", stdin=reads()), "name")) == 40


def test_every_instruction_set_gives_the_same_classes():
    text = fasta(x=MIXED)
    assert (
        len({output("monomers", stdin=text, env={"DNAPERIOD_ISA": one}) for one in instruction_sets()}) == 1
    )


def test_same_bytes_with_cuda():
    need_gpu()
    text = reads() + fasta(long=dna(3_000_000) + MIXED)
    assert output("monomers", "--backend=cuda", stdin=text) == output("monomers", "--backend=cpu", stdin=text)


@needs_shared
@plain_build_only
def test_human_centromeres_agree_with_their_published_units():
    text = subprocess.check_output([sys.executable, SHARED / "data/score_units.py", PROGRAM], text=True)
    _, *arrays, mean = [line.split("\t") for line in text.splitlines()]
    assert all(float(a) >= b for a, b in zip(mean[1:], (0.99, 0.98, 0.98, 0.97, 0.92), strict=True))
    assert min(float(row[4]) for row in arrays) >= 0.8
