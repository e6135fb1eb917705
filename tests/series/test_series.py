"""dnaperiod series, as users run it."""

import csv
import gzip
import itertools
import random

import pytest
from program import ROOT, dna, failure, fasta, need_gpu, output, run, table

VALUES = [str(value / 8) for value in random.Random(1).choices(range(-99, 999), k=40)]
PLAIN = "".join(f"{value}\n" for value in VALUES)


def bedgraph(name="chr1", separator="\t", step=10, width=10):
    rows = ([name, str(i * step), str(i * step + width), value] for i, value in enumerate(VALUES))
    return "".join(separator.join(row) + "\n" for row in rows)


def profile(text, *options):
    return [(row["distance"], row["match_index"]) for row in table("series", "-w", 5, *options, stdin=text)]


def spans(text, *options):
    return [(row["name"], row["start"], row["end"]) for row in table("series", "-w", 5, *options, stdin=text)]


@pytest.mark.parametrize("backend", ["cpu", "cuda"])
@pytest.mark.parametrize(
    ("name", "offset"), [("walk", 0), ("offset", 0), ("flat", 0), ("gaps", 0), ("flat", 1e6), ("gaps", 1e6)]
)
def test_it_agrees_with_stumpy(name, offset, backend):
    if backend == "cuda":
        need_gpu()
    with (ROOT / "test_data/series/stumpy.tsv").open() as file:
        saved = [row for row in csv.DictReader(file, delimiter="\t") if row["series"] == name]
    text = "".join(f"{float(row['value']) + offset!r}\n" for row in saved)
    rows = table("series", "-w", 22, "--backend", backend, stdin=text)
    assert len(rows) == len(saved) - 21
    for index, (row, expected) in enumerate(zip(rows, saved, strict=False)):
        assert (row["name"], row["start"], row["end"], row["index"]) == ("NA", "NA", "NA", str(index))
        if expected["distance"] == "inf":
            assert (row["distance"], row["match_index"]) == ("NA", "NA")
            continue
        distance = float(expected["distance"])
        assert float(row["distance"]) == pytest.approx(distance, abs=1e-6)
        involves_a_tie = distance in (0, pytest.approx(22**0.5))
        assert involves_a_tie or row["match_index"] == expected["match_index"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("\ufeff" + PLAIN.replace("\n", "\r\n"), ""),
        (PLAIN.replace("\n", "\r").rstrip(), ""),
        ("# note\nMy data\nread depth\n\n" + PLAIN + "\n\n", ""),
        ("".join(f' "{float(value):+e}" \n' for value in VALUES), ""),
        (PLAIN.replace("-", "\u2212").replace("\n", ",\n"), ""),
        ('id,"depth, mean"\n' + "".join(f"{i},{value}\n" for i, value in enumerate(VALUES)), "-c 2"),
        ("Depth;id\n" + PLAIN.replace("\n", ";x\n"), "-c depth"),
        ('"depth" "id"\n' + "".join(f'"{i}" {value} 7\n' for i, value in enumerate(VALUES)), "-c depth"),
        ('track type=bedGraph name="a b"\nbrowser hide all\n' + bedgraph(), ""),
        (",0\n" + "".join(f"{i},{value}\n" for i, value in enumerate(VALUES)), "-c 2"),
        (bedgraph("1", " "), ""),
        ("#chrom\tstart\tend\tdepth\n" + bedgraph(), "-c depth"),
        (bedgraph(",", ";", step=3), "-c 4"),
    ],
)
def test_forms_of_input_give_the_same_profile(text, options):
    assert profile(text, *options.split()) == profile(PLAIN)


def test_gzip_and_several_files(tmp_path):
    path = tmp_path / "a.gz"
    path.write_bytes(gzip.compress(PLAIN.encode()))
    assert profile(PLAIN, path, "-") == 2 * profile(PLAIN)


def test_each_chromosome_stands_by_itself():
    text = bedgraph() + bedgraph("-2", step=5).replace("\t205\t", "\t201\t") + "chrM\t0\t10\t1\n"
    assert profile(text) == 2 * profile(PLAIN) + [("NA", "NA")]
    found = spans(text)
    assert found[1] == ("chr1", "10", "60")
    assert found[-3:] == [("'-2", "170", "200"), ("'-2", "175", "201"), ("chrM", "0", "10")]
    assert (
        "line 81: the window of 5 is longer than the 1 value of 'chrM'"
        in run("series", "-w5", stdin=text).stderr
    )


@pytest.mark.parametrize("word", ["NA", "nan", "#N/A", ".", '""', "-inf"])
def test_a_bin_with_no_row_is_a_missing_value(word):
    lines = bedgraph().splitlines(keepends=True)
    expected = profile("".join(lines[:1] + lines[2:]))
    assert [row[0] == "NA" for row in expected[:3]] == [True, True, False]
    assert profile("\n".join([VALUES[0], word, *VALUES[2:]])) == expected


def test_chromosomes_in_one_series_get_a_warning():
    first, second = ("".join(f"{name}\t{i}\t{value}\n" for i, value in enumerate(VALUES)) for name in "XY")
    assert (
        "line 41: the first column turns to 'Y'" in run("series", "-w5", "-c3", stdin=first + second).stderr
    )
    assert "first column" not in run("series", "-w5", "-c3", stdin=first).stderr


def test_empty_cells_under_the_header_are_missing_values():
    text = "id,depth\na,\nb,\n" + "".join(f"c,{value}\n" for value in VALUES)
    assert profile(text, "-c", "depth") == profile("NA\nNA\n" + PLAIN)


def test_a_region_takes_the_bins_that_lie_in_it():
    assert profile(bedgraph(), "-r", "chr1:96-305") == profile("\n".join(VALUES[10:30]))
    assert spans(bedgraph(), "-r", "chr1:96-305")[0] == ("chr1", "100", "150")


def test_it_reads_the_windows_of_periods():
    windows = output(
        "-w", 100, "-s", 50, "--with-filename", stdin=fasta(a=dna(1020), empty="", b=dna(700, 1))
    )
    found = spans(windows, "--column", "gc")
    assert (found[0], found[15], found[16]) == (("a", "0", "300"), ("a", "750", "1020"), ("b", "0", "300"))


def test_top_and_quantiles_agree_with_the_profile():
    rows = table("series", "-w", 4, stdin=PLAIN)
    ordered = sorted(rows, key=lambda row: float(row["distance"]))
    top = table("series", "-w", 4, "--top", 2, stdin=PLAIN)
    assert [row.pop("kind") + row.pop("rank") for row in top] == ["motif1", "motif2", "discord1", "discord2"]
    assert (top[0], top[2]) == (ordered[0], ordered[-1])
    assert all(b - a >= 4 for a, b in itertools.pairwise(sorted(int(row["index"]) for row in top)))
    (summary,) = table("series", "-w", 4, "--quantiles", stdin=PLAIN)
    assert [summary[name] for name in ("min", "median", "max")] == [
        ordered[i]["distance"] for i in (0, 18, 36)
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1\n2\n3\n", "", "line 3: the window of 5 is longer than the 3 values"),
        ("1\n2\nthree\n" + PLAIN, "", "line 3: 'three' is not a number"),
        (PLAIN + "#DIV/0!\n", "", "line 41: '#DIV/0!' is not a number"),
        ('a,b\n1,2\n3,4\n"#NAME?",5\n', "-c a", "line 4: '#NAME?' is not a number"),
        (PLAIN + "end\n", "", "line 41: 'end' is not a number"),
        ("a,1\nb,2\nTotal,3\n", "-c 2", "line 3: a row of totals"),
        ("1..2\n" + PLAIN, "", "line 1: '1..2' is not a number"),
        (PLAIN + "1e999\n", "", "line 41: '1e999' is not a number"),
        (PLAIN + "1 000\n", "", "line 41: '1 000' has 2 cells"),
        (PLAIN.replace(".", ","), "", "decimal commas"),
        (bedgraph().replace(".", ","), "", "decimal point"),
        (bedgraph().replace("\t20\t30\t", "\t20\t28\t"), "", "line 3: uneven bins"),
        (bedgraph() + "chr1\t400\t420\t1\n", "", "line 41: uneven bins"),
        (bedgraph() + "chr1\t405\t415\t1\n", "", "line 41: uneven bins"),
        (bedgraph() + bedgraph(), "", "line 41: the bin at 0 follows"),
        (bedgraph() + bedgraph("chr2") + bedgraph(), "", "line 81: 'chr1' has had rows before"),
        (bedgraph() + "chr1\t90000000000\t90000000010\t1\n", "", "too many"),
        (bedgraph() + "chr1\t400\t410\n", "", "line 41: the row ends before column 4"),
        ("a\tb\n1\t2\n", "", "choose one with --column"),
        ("a\tb\n1\t2\n", "-c z", "no column is named 'z': the names are a, b"),
        ("a\tb\n1\t2\n", "-c 3", "no column 3"),
        (">a\nACGT\n", "", "FASTA"),
        ("fixedStep chrom=1 start=1 step=5\n" + PLAIN, "", "wiggle"),
        (PLAIN, "-r chr1", "regions need bins"),
        (bedgraph(), "-r chr9", "unknown region name"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(text, options, message, tmp_path):
    assert message in failure(1, "series", "-w", 5, "-o", tmp_path / "out", *options.split(), stdin=text)
    assert not list(tmp_path.iterdir())


def test_an_empty_file_gets_the_header_and_a_warning():
    result = run("series", "-w", 5)
    assert (result.returncode, result.stdout) == (0, "name\tstart\tend\tindex\tdistance\tmatch_index\n")
    assert "no numbers" in result.stderr


def test_the_window_is_required():
    assert "--window is required" in failure(2, "series")
    assert "too small" in failure(2, "series", "-w", 2)
