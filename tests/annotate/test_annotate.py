"""dnaperiod annotate, as users run it. tests/report/web/test_browser.py looks at its page."""

import csv
import json
import random
import signal
import subprocess
import time

import pytest
from program import (
    PROGRAM,
    SHARED,
    data_of,
    dna,
    failure,
    fasta,
    mutated,
    need_gpu,
    needs_shared,
    output,
    plain_build_only,
    reverse_complement,
    run,
    table,
)

MONOMER = dna(171, 100)
HOR = "".join(mutated(MONOMER, 0.1, i) for i in range(6))
OTHER = dna(60, 101)
FILES = {
    "arrays.tsv",
    "arrays.bed",
    "families.tsv",
    "families.fa",
    "records.tsv",
    "units.bed",
    "variants.tsv",
    "report.html",
    "summary.json",
    "stdin_mqc.json",
}


def chromosome(middle, left="TTAGGG" * 100, right="TTAGGG" * 100, seed=0):
    return (
        reverse_complement(left) + "GATG" + dna(3000, seed) + middle + dna(3000, seed + 50) + "CATC" + right
    )


GENOME = fasta(
    one=chromosome(mutated(HOR * 30, 0.005), left="TTAGGG" * 700, seed=1),
    two=chromosome(
        reverse_complement(mutated(MONOMER[40:] + MONOMER[:40], 0.1) * 60) + "N" * 100 + OTHER * 20, seed=2
    ),
    three=chromosome(OTHER * 50 + dna(1500, 7) + OTHER * 50 + dna(30_000, 8) + OTHER * 70, right="", seed=3),
)


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def annotate(folder, text, *options):
    output("annotate", "-o", folder / "out", *options, stdin=text)
    return folder / "out"


def telomeres(folder, text, *options):
    rows = rows_of(annotate(folder, text, *options) / "records.tsv")
    return [(int(r["left_telomere"]), int(r["right_telomere"]), r["telomere_motif"]) for r in rows]


@pytest.fixture(scope="module")
def genome(tmp_path_factory):
    return annotate(tmp_path_factory.mktemp("genome"), GENOME)


def test_arrays_are_those_of_arrays_with_family_and_strand(genome):
    assert {path.name for path in genome.iterdir()} == FILES
    rows = rows_of(genome / "arrays.tsv")
    assert [dict(list(row.items())[:-2]) for row in rows] == table("arrays", stdin=GENOME)
    first, second = (row for row in rows if row["monomer"] == "171")
    assert first["family"] == second["family"] == "fam1"
    assert first["strand"] != second["strand"]
    bed = [line.split("\t") for line in (genome / "arrays.bed").read_text().splitlines()]
    assert [f[:4] + f[5:6] for f in bed] == [
        [r[c] for c in ("name", "start", "end", "family", "strand")] for r in rows
    ]
    assert len({f[8] for f in bed}) == len({(f[3], f[8]) for f in bed}) == 3


def test_families_add_up_their_arrays(genome):
    arrays, families = rows_of(genome / "arrays.tsv"), rows_of(genome / "families.tsv")
    letters = dict(record.split() for record in GENOME.split(">")[1:])
    assert [(f["monomer"], f["name"]) for f in families] == [("171", "NA"), ("60", "NA"), ("6", "NA")]
    for family in families:
        own = [row for row in arrays if row["family"] == family["family"]]
        bases = "".join(letters[row["name"]][int(row["start"]) : int(row["end"])] for row in own)
        assert (int(family["arrays"]), int(family["bases"])) == (len(own), len(bases))
        assert int(family["records"]) == len({row["name"] for row in own})
        assert family["fraction"] == f"{len(bases) / sum(map(len, letters.values())):.6f}"
        assert family["gc"] == f"{(bases.count('G') + bases.count('C')) / len(bases):.4f}"
    lines = (genome / "families.fa").read_text().split()
    assert lines[::2] == [">fam1#Satellite", ">fam2#Satellite", ">fam3#Simple_repeat"]
    plus = next(row["strand"] == "+" for row in arrays if row["family"] == "fam2")
    assert lines[3] in 2 * (OTHER if plus else reverse_complement(OTHER))


def test_records(genome):
    rows = rows_of(genome / "records.tsv")
    assert [
        [row[c] for c in ("gaps", "left_telomere", "right_telomere", "t2t", "main_family")] for row in rows
    ] == [["0", "4200", "600", "1", "fam1"], ["1", "600", "600", "0", "fam1"], ["0", "600", "0", "0", "fam2"]]
    assert {row["telomere_motif"] for row in rows} == {"TTAGGG"}
    assert (int(rows[2]["main_start"]), int(rows[2]["main_end"])) == pytest.approx((3604, 11_104), abs=10)


def test_units_are_those_of_arrays_with_a_higher_order(genome):
    lines = output("units", "--format", "bed", stdin=GENOME).splitlines(keepends=True)
    assert (genome / "units.bed").read_text() == "".join(line for line in lines if line.startswith("one"))
    assert rows_of(genome / "variants.tsv")[0]["variant"] == "1-6"


def test_the_longest_of_many_large_arrays_get_their_figures(tmp_path):
    copies = random.Random(1).sample(range(110, 160), 50)
    records = {
        f"r{n}": dna(200, n) + mutated(dna(100, n + 500) * n, 0.02, n) + dna(200, n + 1) for n in copies
    }
    data = data_of((annotate(tmp_path, fasta(**records)) / "report.html").read_text())
    assert data["large_array_count"] == 50
    assert [one["name"] for one in data["large_arrays"]] == [f"r{n}" for n in range(159, 119, -1)]
    assert all(one["map"]["identity_per_10000"] for one in data["large_arrays"])


def test_summaries(genome):
    summary = json.loads((genome / "summary.json").read_text())
    assert {
        "format_version": 1,
        "records": 3,
        "telomeres": 5,
        "t2t_records": 1,
        "families": 3,
    }.items() <= summary.items()
    section = json.loads((genome / "stdin_mqc.json").read_text())
    assert list(section["data"]["stdin"]) == list(section["headers"])
    assert section["data"]["stdin"].items() <= summary.items()


def test_filters_are_those_of_arrays_and_leave_the_telomeres(tmp_path, genome):
    options = ("--min-length", "3500", "--min-period", "10", "--min-identity", "0.999")
    folder = annotate(tmp_path, GENOME, *options)
    assert [row["start"] for row in rows_of(folder / "arrays.tsv")] == [
        row["start"] for row in table("arrays", *options, stdin=GENOME)
    ]
    assert rows_of(folder / "records.tsv")[0]["left_telomere"] == "4200"


def yeast_tract(length, seed):
    rng = random.Random(seed)
    return "".join("TG" * rng.randint(1, 4) + "G" * rng.randint(1, 2) for _ in range(length))[:length]


def test_short_irregular_tracts_of_yeast(tmp_path):
    text = fasta(
        **{f"c{i}": chromosome("", yeast_tract(60, i), yeast_tract(300, 20 + i), i) for i in range(8)}
    )
    for left, right, motif in telomeres(tmp_path, text):
        assert (left, right) == pytest.approx((60, 300), abs=8)
        assert set(motif) == set("TG")


@pytest.mark.parametrize("motif", ["TTAGG", "TTTAGGG", "CTCGGTTATGGG", "ATGTCTAACTTCTTGGTGTACGG"])
def test_the_motif_comes_from_the_data(tmp_path, motif):
    text = fasta(**{f"c{i}": chromosome("", motif * 30, motif * 200, i) for i in range(2)})
    for left, right, found in telomeres(tmp_path, text):
        assert (left, right) == pytest.approx((30 * len(motif), 200 * len(motif)), abs=5)
        assert len(found) == len(motif)
        assert found in 2 * motif


def test_variant_repeats_and_unknown_ends(tmp_path):
    tract = "".join(random.Random(1).choices(["TTTAGGG", "TTCAGGG"], weights=(3, 2), k=600))
    [(left, right, motif)] = telomeres(tmp_path, fasta(a="N" * 5000 + chromosome("", tract, tract[:700])))
    assert (left, right) == pytest.approx((4200, 700), abs=8)
    assert motif == "TTTAGGG"


def test_a_draft_that_breaks_in_repeats_gets_no_telomere(tmp_path):
    rng = random.Random(2)
    units = ["GGAAT", "CA", "A", "AAAG", "AAGAG", *(dna(rng.randint(5, 30), i) for i in range(40))]
    ends = [
        rng.choice([unit, reverse_complement(unit)]) * 40
        for unit in rng.choices(units, weights=[20] * 5 + [1] * 40, k=400)
    ]
    text = fasta(**{f"c{i}": ends[2 * i] + dna(500, i) + ends[2 * i + 1] for i in range(200)})
    assert set(telomeres(tmp_path, text)) == {(0, 0, "NA")}
    found = telomeres(tmp_path, text + fasta(last=chromosome("", left="")))
    assert (set(found[:-1]), found[-1]) == ({(0, 0, "NA")}, (0, 600, "TTAGGG"))


@pytest.mark.parametrize("options", [[], ["--telomere", "TTAGGG"]])
def test_few_tracts_among_many_ends_must_be_long(tmp_path, options):
    letters = dna(60 * 12_000)
    draft = fasta(**{f"c{i}": letters[60 * i : 60 * i + 60] for i in range(12_000)})
    tracts = ["TTAGGG" * 6, "TTAGGG" * 9, "TTAGGGTTAGGCAT" * 9]
    chance = fasta(**{f"chance{i}": chromosome("", "", tract) for i, tract in enumerate(tracts)})
    assert all(right for _, right, _ in telomeres(tmp_path, chance, *options))
    assert set(telomeres(tmp_path, draft + chance, *options)) == {(0, 0, "NA")}
    found = telomeres(tmp_path, draft + chance + fasta(last=chromosome("", "", "TTAGGG" * 30)), *options)
    assert (set(found[:-1]), found[-1]) == ({(0, 0, "NA")}, (0, 180, "TTAGGG"))


def test_short_tracts_stand_where_many_ends_have_one(tmp_path):
    letters = dna(100 * 6000)
    ends = ["", "CATC" + "TTTTGGGG" * 4]
    text = fasta(**{f"c{i}": letters[100 * i : 100 * i + 100] + ends[i % 2] for i in range(6000)})
    assert [min(right, 32) for _, right, _ in telomeres(tmp_path, text)] == [0, 32] * 3000


@pytest.mark.parametrize("given", ["ttgcgg", "CCGCAA"])
def test_a_given_motif_may_be_on_either_strand(tmp_path, given):
    text = fasta(a=chromosome("", right="TTGCGG" * 20), b=chromosome(""))
    assert telomeres(tmp_path, text, "--telomere", given) == [(0, 120, "TTGCGG"), (0, 0, "NA")]


def test_likely_misjoins_are_warned_of(tmp_path):
    text = GENOME + fasta(
        joined=chromosome("TTAGGG" * 300, seed=4), turned=chromosome("", right="CCCTAA" * 100, seed=5)
    )
    first, second = run("annotate", "-q", "-o", tmp_path / "out", stdin=text).stderr.splitlines()
    assert "joined:" in first and "inside" in first
    assert "turned:" in second and "inwards" in second
    assert rows_of(tmp_path / "out/records.tsv")[-1]["right_telomere"] == "0"


@plain_build_only
def test_gaps_and_ends_across_pieces(tmp_path):
    piece = 1 << 20
    letters = "N" * (piece - 300) + chromosome("")
    letters = letters[:-700].ljust(2 * piece - 6, "N") + "A" + "N" * 10 + dna(300) + "NNNA" + "TTAGGG" * 50
    [row] = rows_of(annotate(tmp_path, fasta(a=letters + "N" * piece)) / "records.tsv")
    assert (row["gaps"], row["left_telomere"], row["right_telomere"]) == ("4", "600", "300")


def test_a_library_names_families(tmp_path):
    (tmp_path / "l.fa").write_text(
        fasta(**{"=alpha": reverse_complement(MONOMER[9:] + MONOMER[:9]), "absent": dna(60, 5)})
    )
    folder = annotate(tmp_path, GENOME, "--library", tmp_path / "l.fa")
    assert [row["name"] for row in rows_of(folder / "families.tsv")] == ["'=alpha", "NA", "NA"]


def test_reads_give_families_and_replace_an_earlier_run(tmp_path):
    reads = [mutated(OTHER * 50, 0.002, i) if i % 4 == 0 else dna(3000, i) for i in range(20)]
    annotate(tmp_path, GENOME)
    folder = annotate(tmp_path, "".join(f"@r\n{read}\n+\n{'I' * 3000}\n" for read in reads), "--name", "run")
    assert {path.name for path in folder.iterdir()} == {
        "families.tsv",
        "families.fa",
        "report.html",
        "summary.json",
        "run_mqc.json",
    }
    [family] = rows_of(folder / "families.tsv")
    assert (float(family["fraction"]), family["records"]) == (pytest.approx(0.25, abs=0.002), "5")
    assert "records.tsv" not in {path.name for path in annotate(tmp_path, GENOME, "--reads").iterdir()}


@pytest.mark.parametrize("name", ["notes.txt", "arrays.tsv", "summary.json"])
def test_a_folder_with_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert name in failure(1, "annotate", "-o", tmp_path, stdin=GENOME)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_failed_run_leaves_nothing_new(tmp_path):
    failure(1, "annotate", "-o", tmp_path / "out", stdin=GENOME + ">p\nMEEPQ\n")
    assert not list(tmp_path.iterdir())
    before = {path: path.read_bytes() for path in annotate(tmp_path, GENOME).iterdir()}
    failure(1, "annotate", "-o", tmp_path / "out", stdin=">p\nMEEPQ\n")
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_a_signal_leaves_nothing(tmp_path):
    with subprocess.Popen([PROGRAM, "annotate", "-o", tmp_path / "out"], stdin=subprocess.PIPE) as process:
        while len(list(tmp_path.glob(".*/.*"))) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        process.wait()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "cause"), [([], "name a folder"), (["-o", "x", "--telomere", "TT[CT]AGGG"], "commonest")]
)
def test_misuse(tmp_path, options, cause):
    assert cause in failure(2, "annotate", *options, cwd=tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_same_bytes_on_any_threads(tmp_path, genome):
    assert (
        contents(annotate(tmp_path, GENOME, "-t", 1))
        == contents(annotate(tmp_path, GENOME, "-t", 5))
        == contents(genome)
    )


def test_same_bytes_with_cuda(tmp_path):
    need_gpu()
    text = GENOME + fasta(long=chromosome(dna(3_000_000) + "N" * 50))
    assert contents(annotate(tmp_path, text, "--backend=cuda")) == contents(
        annotate(tmp_path, text, "--backend=cpu")
    )


@needs_shared
@plain_build_only
def test_real_satellites_fall_into_their_families(tmp_path):
    output("annotate", "-o", tmp_path, *sorted((SHARED / "data/arrays").glob("*.fa.gz")))
    kinds = {}
    for row in rows_of(tmp_path / "arrays.tsv"):
        if int(row["end"]) - int(row["start"]) > 10_000:
            kind = row["name"][:6] if "_cen" in row["name"] else row["name"]
            kinds.setdefault(kind, set()).add(row["family"])
    assert len(kinds["hs_cen"]) == len(kinds["at_cen"]) == 1
    assert sum(map(len, kinds.values())) == len(set().union(*kinds.values()))
