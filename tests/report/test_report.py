"""dnaperiod report: the data in the page. tests/report/web/test_browser.py looks at the page itself."""

import re

import pytest
from program import (
    ROOT,
    data_of,
    dna,
    failure,
    fasta,
    instruction_sets,
    mutated,
    need_gpu,
    output,
    plain_build_only,
    reverse_complement,
    table,
)

SAMPLE = ROOT / "test_data/sample.fa"
PIECE = 1 << 22


def report(*arguments, **options):
    return data_of(output("report", *arguments, **options))


def number(field):
    return None if field == "NA" else float(field)


@pytest.mark.parametrize("options", [[], ["-w", "7k", "-s", "5k", "-p", "500", "--min-identity", "0.9"]])
def test_rows_are_those_of_periods(options):
    rows = sorted(report(SAMPLE, *options)["rows"], key=lambda row: row["number"])
    for row, expected in zip(rows, table(SAMPLE, *options), strict=True):
        assert row["name"] == expected["name"]
        for column in (
            "start",
            "end",
            "gc",
            "period",
            "monomer",
            "strength",
            "score",
            "repeat_tile_fraction",
        ):
            assert row[column] == number(expected[column])


def test_figures_hold_what_the_other_commands_write():
    data = report(SAMPLE)
    assert [row["name"] for row in data["rows"]] == ["higher_order", "mixed", "telomere", "random"]
    for row, portrait in zip(data["rows"], data["portraits"], strict=True):
        only = (SAMPLE, "-r", row["name"])
        columns = ("start", "end", "period", "monomer", "copies", "identity")
        assert sorted([array[column] for column in columns] for array in portrait["arrays"]) == [
            [number(array[column]) for column in columns] for array in table("arrays", *only)
        ]
        for expected, signal in zip(table("spectrum", *only), ("codon", "helical"), strict=True):
            assert portrait["spectrum"][signal] == {
                key: number(expected[key]) for key in ("period", "power", "p_value")
            }
        excess = {int(lag["lag"]): number(lag["excess"]) for lag in table("histogram", *only)}
        curve = portrait["histogram"]
        assert curve["excess_per_10000"] == pytest.approx(
            [1e4 * excess[lag] for lag in curve["lags"]], abs=1.01
        )
    assert data["pooled"]["helical"]["power"] == number(table("spectrum", "--pool", SAMPLE)[1]["power"])
    assert data["arrays"]["bases"] == sum(row["array_bases"] for row in data["rows"])


def test_the_heat_map_puts_an_array_at_its_place_and_period():
    data = report(stdin=fasta(x=dna(64 * 300) + dna(200, 1) * 32 + dna(64 * 300, 2)))
    portrait, edges = data["portraits"][0], data["band_edges"]
    assert (portrait["column_length"], len(portrait["columns"])) == (256, 175)
    band = next(band for band, edge in enumerate(edges) if edge > 200) - 1
    assert [column["repeats"] for column in portrait["columns"]] == [[]] * 75 + [[0] * band + [4]] * 25 + [
        []
    ] * 75
    assert {column["equal"] for column in portrait["columns"][75:100]} == {4 * 64}


def test_the_maps_show_where_the_unit_changes():
    unit = dna(100)
    variant = unit[:50] + ("A" if unit[50] != "A" else "C") + unit[51:]
    portrait = report(stdin=fasta(x=unit * 400 + variant * 400))["portraits"][0]
    # 21 of 100 k-mers differ.
    for found, across in ((portrait["map"], 9888), (portrait["large_arrays"][0]["map"], 9900)):
        rows = found["identity_per_10000"]
        assert (rows[20][10], rows[120][100], rows[120][10]) == (10_000, 10_000, across)


def test_an_even_array_has_an_even_map_and_its_variants():
    classes = [mutated(dna(171), 0.12, i) for i in range(7)]
    full, short = "".join(classes), "".join(classes[:2] + classes[4:])
    [array] = report(stdin=fasta(x=(full * 3 + short) * 80))["portraits"][0]["large_arrays"]
    assert {value for row in array["map"]["identity_per_10000"] for value in row} == {10_000}
    assert [variant["count"] for variant in array["variants"]] == [240, 80]


@pytest.mark.parametrize("length", [6400, pytest.param(640_000, marks=plain_build_only)])
def test_two_regions_are_mapped_against_each_other_on_either_strand(length):
    letters = dna(length)
    found = report(
        stdin=fasta(a=letters, b=dna(length // 4, 1) + reverse_complement(letters[: length // 4]))
    )["pair_map"]
    rows, edges, columns = found["identity_per_10000"], found["edges"], found["column_edges"]
    alike = [
        (edges[i], columns[j]) for i, row in enumerate(rows) for j, value in enumerate(row) if value > 9700
    ]
    assert len(alike) >= len(rows) // 4
    assert all(abs(a + b - length // 2) <= 3 * edges[1] for a, b in alike)


@plain_build_only
def test_a_chromosome_is_mapped_from_end_to_end():
    part = dna(140_000)
    text = fasta(x=part + "N" * (126 * len(part)) + part)
    rows = report(stdin=text)["portraits"][0]["map"]["identity_per_10000"]
    assert (len(rows), rows[127][0], rows[127][60]) == (128, 10_000, 0)


@plain_build_only
@pytest.mark.parametrize("before", [60, 150, 30_000])
def test_arrays_across_the_ends_of_pieces_are_those_of_arrays(before):
    """Each array starts `before` bases ahead of a multiple of 2^22, where pieces of any usual size end."""
    letters = ""
    for i, array in enumerate([dna(171, 1) * 300, dna(37, 2) * 5, dna(20_000, 3) * 2], 1):
        letters += "N" * (i * PIECE - before - 1000 - len(letters))
        letters += dna(1000, 10 + i) + array + dna(1000, 20 + i)
    text = fasta(x=letters)
    portrait = report(stdin=text)["portraits"][0]
    columns = ("start", "end", "period", "copies")
    expected = [[number(array[column]) for column in columns] for array in table("arrays", stdin=text)]
    assert [row[2] for row in expected] == [171, 37, 20_000]
    assert sorted([array[column] for column in columns] for array in portrait["arrays"]) == expected
    assert {value for row in portrait["large_arrays"][0]["map"]["identity_per_10000"] for value in row} == {
        10_000
    }


def test_the_page_is_bounded_and_counts_what_it_leaves_out():
    records = {f"r{i}": dna(120, i) for i in range(1500)}
    data = report("--top", 2, stdin=fasta(**records, best=dna(40) * 10))
    assert (data["regions"]["count"], len(data["rows"]), len(data["portraits"])) == (1501, 1000, 2)
    assert [row["name"] for row in data["rows"][:3]] == ["best", "r0", "r1"]


def test_names_stay_text(tmp_path):
    names = ["</script><b>x</b>", "<!--", "=1+1", 'a"\\b', "DATA_GOES_HERE"]
    path = tmp_path / "<i>.fa"
    path.write_bytes(fasta(**dict.fromkeys([*names, "x" + "é" * 5000], "ACGT")).encode() + b">\xff\nACGT\n")
    page = output("report", "--with-filename", path)
    assert not re.search("<b>|<i>|<!--", page)
    rows = data_of(page)["rows"]
    assert [row["name"] for row in rows] == [*names, "x" + "é" * 49 + "…", "\ufffd"]
    assert rows[0]["file"].endswith("<i>.fa")


@plain_build_only
def test_the_histogram_counts_the_pairs_that_span_two_pieces():
    text = fasta(long=dna((1 << 20) - 6000) + dna(5000, seed=1) * 3)
    curve = report(stdin=text)["portraits"][0]["histogram"]
    excess = [1e4 * float(lag["excess"]) for lag in table("histogram", stdin=text)]
    assert curve["excess_per_10000"] == pytest.approx(excess, abs=1.01)


def test_the_page_needs_no_network():
    assert not re.search(r"https?:|src=|@import|url\(", output("report", SAMPLE))


def test_same_bytes_on_any_threads_and_instruction_set():
    expected = output("report", "-t", 1, SAMPLE)
    for isa in instruction_sets():
        assert output("report", "-t", 3, SAMPLE, env={"DNAPERIOD_ISA": isa}) == expected


def test_same_bytes_with_cuda():
    need_gpu()
    text = SAMPLE.read_text() + fasta(long=dna(100_000) * 50)
    assert output("report", "--backend", "cuda", stdin=text) == output(
        "report", "--backend", "cpu", stdin=text
    )


def test_bad_input_leaves_an_older_page(tmp_path):
    page = tmp_path / "report.html"
    page.write_text("older")
    assert "protein" in failure(1, "report", "-o", page, stdin=fasta(a=dna(500), b="MEEPQLF"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
    assert "limit is 25" in failure(2, "report", "--top", 26)
