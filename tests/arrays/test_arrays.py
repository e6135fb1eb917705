"""dnaperiod arrays."""

import csv
import filecmp
import functools
import re

import pytest
from program import SHARED, dna, failure, fasta, instruction_sets, need_gpu, needs_shared, output, run, table

DATA = SHARED / "data"
LEFT, RIGHT = "CCATCGACTCACACCTACCC", "CCACCTCACCATCACTCCAC"
TELOMERE = LEFT + "TTAGGG" * 50 + RIGHT
HEADER = "name\tstart\tend\tperiod\tmonomer\tcopies\tidentity\tconsensus\tscore\tmotif\n"


@functools.cache
def chromosome():
    """Three pieces of the search, with arrays inside them and across their borders."""
    parts = [dna(500_000, 1), dna(171, 2) * 300, dna(470_000, 3), dna(9000, 4) * 5, dna(50_000, 5), TELOMERE]
    return "".join(parts)


@functools.cache
def mixed_input():
    reads = {f"read{i}": dna(i, i) + dna(5 + i, -i) * 30 for i in range(50)}
    return fasta(empty="", chromosome=chromosome(), **reads)


@functools.cache
def mixed_output():
    return output("arrays", "--backend", "cpu", "-t", 1, stdin=mixed_input())


def test_table():
    text = output("arrays", stdin=fasta(none=dna(500), t=TELOMERE))
    assert re.fullmatch(HEADER + r"t\t20\t320\t6\t6\t50\.0\t1\.0000\tAGGGTT\t4\d\d\.\d\tAACCCT\n", text)
    assert output("arrays") == HEADER


def test_motif_is_for_periods_up_to_100():
    rows = table("arrays", stdin=fasta(a="CTG" * 40, b="GCA" * 40, c=dna(100) * 3, d=dna(101) * 3))
    assert [row["motif"] for row in rows[:2]] == ["AGC", "AGC"]
    assert [len(rows[2]["motif"]), rows[3]["motif"]] == [100, "NA"]


def test_no_consensus_changes_that_column_alone(tmp_path):
    records, units = fasta(t=TELOMERE), tmp_path / "units.fa"
    [row] = table("arrays", stdin=records)
    assert table("arrays", "--no-consensus", "--consensus", units, stdin=records) == [
        row | {"consensus": "NA"}
    ]
    assert units.read_text().endswith("\nAGGGTT\n")
    gff3 = output("arrays", "--format", "gff3", stdin=records)
    assert output("arrays", "--format", "gff3", "--no-consensus", stdin=records) == gff3.replace(
        "=AGGGTT", "=NA"
    )


@pytest.mark.parametrize("column", ["copies", "identity", "score"])
def test_a_filter_judges_the_printed_number(column):
    records = fasta(x=dna(51) * 3 + "AAC" + dna(51)[3:40], y="ACG" * 30 + "T" + "ACG" * 30)
    rows = table("arrays", stdin=records)
    assert len(rows) == 2
    for limit in (row[column] for row in rows):
        kept = [row for row in rows if float(row[column]) >= float(limit)]
        assert table("arrays", f"--min-{column}", limit, stdin=records) == kept


def test_the_closing_line_counts_the_shorter_repeats():
    records = fasta(t=TELOMERE, a=LEFT + "A" * 16 + RIGHT, b=LEFT + "GT" * 30 + RIGHT)
    assert "2 repeats under 100 bases left out" in run("arrays", stdin=records).stderr
    assert "1 repeat under 24 bases left out" in run("arrays", "--min-length", 24, stdin=records).stderr
    assert len(table("arrays", "--min-length", 10, stdin=records)) == 3


@pytest.mark.parametrize(("deleted", "inserted"), [(200, 0), (0, 100)])
def test_identity_counts_each_base_of_a_long_indel(deleted, inserted):
    unit = dna(400, 7)
    letters = unit * 3 + unit[:100] + dna(inserted, 8) + unit[100 + deleted :] + unit * 3
    [row] = table("arrays", stdin=fasta(x=letters))
    assert float(row["identity"]) == pytest.approx(1 - (deleted + inserted) / len(letters), abs=1e-4)


def test_bed_gff3_and_fasta_keep_names_that_the_table_guards(tmp_path):
    records = fasta(**{"=a;b": TELOMERE})
    units = tmp_path / "units.fa"
    assert table("arrays", "--consensus", units, stdin=records)[0]["name"] == "'=a;b"
    assert units.read_text() == ">=a;b:21-320 period=6 monomer=6 copies=50.0 identity=1.0000\nAGGGTT\n"
    assert output("arrays", "--format", "bed", stdin=records) == "=a;b\t20\t320\t(AGGGTT)x50.0\t1000\t+\n"
    assert output("arrays", "--format", "gff3", stdin=records) == (
        "##gff-version 3\n%3Da%3Bb\tdnaperiod\ttandem_repeat\t21\t320\t1.0000\t+\t.\t"
        "ID=array1;Name=(AGGGTT)x50.0;period=6;monomer=6;copies=50.0;identity=1.0000;consensus=AGGGTT\n"
    )


def test_files_keep_their_order_and_name(tmp_path):
    paths = [tmp_path / "b.fa", tmp_path / "a.fa"]
    for path in paths:
        path.write_text(fasta(t=TELOMERE))
    assert [row["file"] for row in table("arrays", "--with-filename", *paths)] == list(map(str, paths))


def test_a_region_gets_the_rows_of_its_subsequence():
    start, end = 1234, 1_050_000
    regions = ["-r", f"c:{start + 1}-{end}", "-r", "c:500001-510000"]
    *rows, overlapping = table("arrays", *regions, stdin=fasta(c=chromosome()))
    alone = table("arrays", stdin=fasta(c=chromosome()[start:end]))
    assert [row["period"] for row in rows] == ["171", "9000"]
    assert rows == [row | {key: str(int(row[key]) + start) for key in ("start", "end")} for row in alone]
    assert (overlapping["start"], overlapping["end"]) == ("500000", "510000")


def test_threads_and_instruction_sets_change_nothing():
    assert mixed_output().count("\n") == 1 + 3 + 50
    assert output("arrays", "-t", 5, stdin=mixed_input()) == mixed_output()
    assert (
        output("arrays", stdin=mixed_input(), env={"DNAPERIOD_ISA": instruction_sets()[-1]}) == mixed_output()
    )


def masked(tmp_path, *arguments, **options):
    """The rows of a run, and the titles and letters of its masked copy."""
    rows = table("arrays", "--mask", tmp_path / "masked.fa", *arguments, **options)
    records = [record.split("\n") for record in (tmp_path / "masked.fa").read_text().split(">")[1:]]
    assert all(len(line) == 60 for _, *lines in records for line in lines[:-2])
    return rows, [(title, "".join(lines)) for title, *lines in records]


def test_mask_keeps_titles_and_letters(tmp_path):
    text = f"> t  a title \r\n{TELOMERE[:99]}\r\n 100 {TELOMERE[99:]}nRyu-\r\n>\r\n>t\r\nacgt"
    assert masked(tmp_path, stdin=text)[1] == [
        ("t  a title", LEFT + "ttaggg" * 50 + RIGHT + "NRYU-"),
        ("2", ""),
        ("t", "ACGT"),
    ]
    assert masked(tmp_path, stdin=f"@r 1\n{'AC' * 60}\n+\n{'I' * 120}\n")[1] == [("r 1", "ac" * 60)]


def test_hard_mask(tmp_path):
    assert masked(tmp_path, "--hard", stdin=fasta(t=TELOMERE.lower()))[1] == [("t", LEFT + "N" * 300 + RIGHT)]


@pytest.mark.parametrize("regions", [[], ["c:1-1040000", "c:500001-510000", "c:3500001", "t"]])
def test_mask_of_long_records_follows_the_rows(tmp_path, regions):
    records = {"first": TELOMERE, "c": chromosome() + "N" * 2_500_000 + "AGC" * 200_000, "t": TELOMERE}
    arguments = [word for region in regions for word in ("-r", region)]
    rows, copy = masked(tmp_path, "-t", 3, *arguments, stdin=fasta(**records))
    assert len(rows) == (5 if regions else 6)
    for row in rows:
        letters, start, end = records[row["name"]], int(row["start"]), int(row["end"])
        records[row["name"]] = letters[:start] + letters[start:end].lower() + letters[end:]
    is_equal = copy == list(records.items())  # pytest would take minutes to show a difference
    assert is_equal


@needs_shared
def test_mask_of_bam_has_the_same_arrays(tmp_path):
    rows, _ = masked(tmp_path, DATA / "reads/d4z4_ont_hg01811.bam")
    assert rows
    assert table("arrays", tmp_path / "masked.fa") == rows


@pytest.mark.parametrize("threads", [1, 4])
def test_cuda_changes_nothing(tmp_path, threads):
    need_gpu()
    for backend in ("cpu", "cuda"):
        options = ("--backend", backend, "-t", threads, "--mask", tmp_path / backend)
        assert output("arrays", *options, stdin=mixed_input()) == mixed_output()
    assert filecmp.cmp(tmp_path / "cpu", tmp_path / "cuda", shallow=False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--format", "vcf"], "--format"),
        (["--min-length", "9"], "--min-length"),
        (["--min-copies", "-1"], "--min-copies"),
        (["--min-copies", "2,5"], "--min-copies"),
        (["--min-score", "nan"], "--min-score"),
        (["--min-identity", "90"], "--min-identity"),
        (["--hard"], "--mask"),
        (["--min-period", "60k"], "--min-period"),
        (["--format", "bed", "--with-filename"], "--with-filename"),
        (["--consensus", "-"], "standard output"),
    ],
)
def test_usage_errors(arguments, cause):
    assert cause in failure(2, "arrays", *arguments)


@pytest.mark.parametrize("option", ["--consensus", "--mask"])
def test_a_failed_run_leaves_files_as_they_were(tmp_path, option):
    source, older = tmp_path / "in.fa", tmp_path / "older"
    source.write_text(fasta(t=TELOMERE, protein="MEEPQ"))
    older.write_text("older")
    assert "also an output" in failure(1, "arrays", option, source, source)
    assert "two outputs" in failure(1, "arrays", option, older, "-o", older, source)
    assert "protein" in failure(1, "arrays", option, older, "-o", tmp_path / "new", source)
    assert "/dev/full" in failure(1, "arrays", option, "/dev/full", "-o", older, stdin=fasta(t=TELOMERE))
    assert older.read_text() == "older"
    assert sorted(tmp_path.iterdir()) == [source, older]


def length(row):
    return int(row["end"]) - int(row["start"])


def is_near(call, accepted):
    return accepted == "any" or any(abs(int(call) - int(x)) <= 0.035 * int(x) for x in accepted.split("|"))


@needs_shared
def test_real_arrays_and_rolling_circle_reads():
    with (DATA / "truth.tsv").open() as lines:
        cases = list(csv.DictReader(lines, delimiter="\t"))
    cases = [case for case in cases if case["set"] == "arrays" or "rca" in case["file"]]
    found = table("arrays", "--min-length", 1000, *{DATA / case["file"] for case in cases})
    for case in cases:
        rows = [row for row in found if row["name"] == case["record"]]
        longest = max(rows, key=length)
        assert len(rows) <= 8, case
        assert is_near(longest["period"], case["period"]), case
        assert is_near(longest["monomer"], case["monomer"]), case


@needs_shared
@pytest.mark.parametrize("name", ["mix_chm13_14p", "mix_hg002_13p_a"])
def test_annotated_regions(name):
    rows = table("arrays", DATA / "mixed" / f"{name}.fa.gz")
    monomers = {"hsat3": "5", "hsat1a": "42"}
    covered_between = between = 0
    for line in (DATA / "mixed" / f"{name}.bed").read_text().lower().splitlines():
        _, start, end, kind = line.split("\t")
        size = int(end) - int(start)
        overlaps = [
            max(0, min(int(end), int(row["end"])) - max(int(start), int(row["start"]))) for row in rows
        ]
        if kind.startswith("ct"):
            covered_between += sum(overlaps)
            between += size
        elif size >= 20_000 and kind.startswith("hsat"):
            assert sum(overlaps) >= 0.97 * size, line
            monomer = rows[overlaps.index(max(overlaps))]["monomer"]
            assert all(monomer == known for family, known in monomers.items() if family in kind), line
    assert covered_between < 0.35 * between


@needs_shared
def test_identity_describes_the_copies_and_not_their_variants():
    longest = max(table("arrays", DATA / "arrays/hs_cen8.fa.gz"), key=length)
    assert length(longest) > 900_000
    assert float(longest["identity"]) >= 0.97


@needs_shared
def test_each_array_of_another_species_is_one_row():
    with (DATA / "truth_species.tsv").open() as lines:
        cases = list(csv.DictReader(lines, delimiter="\t"))
    for case in cases:
        [whole] = table("periods", DATA / case["file"])
        longest = max(table("arrays", DATA / case["file"]), key=length)
        assert length(longest) >= 0.9 * length(whole), case
        assert is_near(longest["period"], case["period"]), case
        assert is_near(longest["monomer"], case["monomer"]), case
