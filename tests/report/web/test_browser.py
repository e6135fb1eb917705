"""The report in headless Chromium, from local files. .ci/checks/55-report.sh runs it."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from program import ROOT, dna, fasta, output

PROBE = Path(__file__).with_name("probe.js").read_text()
PORTRAIT = {
    "Distance histogram": ["Lag (bp)", "monomer 171 bp", "period 1,026 bp"],
    "Period by position": ["Position (kb)", "Period (bp)", "Share of tiles"],
    "Identity and arrays": ["Position (kb)", "Identity (%)", "1,026 bp"],
    "Spectrum": ["Period (bp)", "Power (chance = 1)"],
    "Identity map of the record": ["Position (kb)", "Identity (%)"],
    "Variants along array 0\u201330,779": ["Position (kb)", "Share of units (%)"],
    "Identity within array 0\u201330,779": ["Position (kb)", "Identity (%)"],
}


def load(folder, page):
    """The page's markup once its scripts have run, and the messages on its console."""
    path = folder / "page.html"
    path.write_text(page)
    flags = [
        "--headless",
        "--no-sandbox",  # CI runs as root
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={folder / 'profile'}",
        "--enable-logging=stderr",
        "--window-size=1200,900",
        "--virtual-time-budget=30000",
        "--dump-dom",
    ]
    run = subprocess.run(
        ["chromium", *flags, path.as_uri()], capture_output=True, text=True, timeout=300, check=True
    )
    return run.stdout, [line for line in run.stderr.splitlines() if ":CONSOLE" in line]


def probe(folder, *arguments, stdin=""):
    return probe_page(folder, output("report", *arguments, stdin=stdin))


def probe_page(folder, page):
    """What probe.js finds in a page, which must have raised no error and show no broken value."""
    markup, console = load(folder, page.replace("</body>", f"<script>{PROBE}</script></body>"))
    assert console == []
    result = unquote(re.search(r"PROBED (\S+) END", markup)[1])
    assert not re.search("NaN|undefined|Infinity|null", result)
    return json.loads(result)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    text = (ROOT / "test_data/sample.fa").read_text().replace(">telomere", "><b>x</b>")
    return probe(tmp_path_factory.mktemp("sample"), stdin=text)


def test_errors_on_the_console_would_be_seen(tmp_path):
    assert "missing is not defined" in load(tmp_path, "<script>missing()</script>")[1][0]


def test_names_stay_text(sample):
    assert sample["headings"][2:] == sample["linked"] == ["higher_order", "mixed", "<b>x</b>", "random"]
    assert "b" not in sample["tags"]


def test_sorting(sample):
    assert sample["sorted"]["Period (bp)"] == [["6", "42", "1,026", "NA"], ["1,026", "42", "6", "NA"]]
    rising, falling = sample["sorted"]["Name"]
    assert rising == falling[::-1] == ["<b>x</b>", "higher_order", "mixed", "random"]


def test_figures_are_labelled_and_saved(sample):
    figures = sample["figures"][4:11]
    assert [figure["title"] for figure in figures] == list(PORTRAIT)
    for figure in figures:
        drawing = ElementTree.fromstring(figure["saved"])
        assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
        assert set(PORTRAIT[figure["title"]]) <= set(drawing.itertext())
        assert re.fullmatch(r"higher_order_\w+\.svg", figure["download"])


def test_values_on_hover(sample):
    assert all(figure["tips"] for figure in sample["figures"] if "saved" in figure)
    assert any("Period 1,026 bp, monomer 171 bp" in tip for tip in sample["figures"][6]["tips"])


def test_what_is_left_out_is_said(tmp_path):
    text = probe(tmp_path, "--top", 1, "-w", 100, stdin=fasta(x=dna(120_000)))["text"]
    assert "Left out of the table: the last 200 regions" in text
    assert "all but the top 1;" in text


def test_overlapping_regions_are_not_pooled(tmp_path):
    for options in (["-w", 2000, "-s", 500], ["-r", "x:1-3000", "-r", "x:2001-5000"]):
        pooled = probe(tmp_path, "--top", 0, *options, stdin=fasta(x=dna(5000)))["figures"][2]
        assert "the regions overlap" in pooled["caption"]
        assert "saved" not in pooled


def test_an_array_beyond_the_reach_is_pointed_out(tmp_path, sample):
    assert "a period of 9,000 bp. Raise -p" in probe(tmp_path, stdin=fasta(x=dna(9000) * 3))["text"]
    assert "Raise -p" not in sample["text"]


ODD_RECORDS = {
    "empty": "",
    "one": "A",
    "three": "ACG",
    "tile": dna(64),
    "unknown": "N" * 500,
    "homopolymer": "A" * 5000,
    "gapped": dna(300) * 5 + "N" * 3000 + "CA" * 60,
    "dotted": "ACGTN" * 400,
}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", []),
        (fasta(**ODD_RECORDS), []),
        (fasta(**ODD_RECORDS), ["-p", 1, "--min-identity", 0]),
        (fasta(x=dna(9000) * 5), ["-p", "1M", "--min-period", 100]),
    ],
    ids=["no record", "odd records", "least reach", "most reach"],
)
def test_odd_input_draws_without_error(tmp_path, text, options):
    assert len(probe(tmp_path, *options, stdin=text)["headings"]) == 2 + text.count(">")


def probe_annotation(folder, text, *options):
    output("annotate", "-o", folder / "out", *options, stdin=text)
    return probe_page(folder, (folder / "out/report.html").read_text())


def test_an_annotation_opens_with_the_genome(tmp_path):
    text = (ROOT / "test_data/genome.fa").read_text().replace(">chr2", "><b>x</b>")
    found = probe_annotation(tmp_path, text)
    genome = found["figures"][0]
    assert {"chr1", "<b>x</b>", "fam1, 171 bp", "telomere", "gap"} <= set(
        ElementTree.fromstring(genome["saved"]).itertext()
    )
    assert any("fam1, 171 bp" in tip for tip in genome["tips"])
    assert found["headings"][0] == "Families"
    assert found["figures"][1]["title"].startswith("Variants along")
    assert "b" not in found["tags"]


@pytest.mark.parametrize(
    ("text", "options"),
    [("", []), (fasta(**ODD_RECORDS), []), (fasta(**ODD_RECORDS), ["--reads"])],
    ids=range(3),
)
def test_an_odd_annotation_draws_without_error(tmp_path, text, options):
    assert probe_annotation(tmp_path, text, *options)["headings"] == ["Families"]
