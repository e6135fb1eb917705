"""Files that look like FASTA or BED and are not, and our tables as the input of other programs."""

import csv

import pytest
from program import dna, failure, fasta, output, table

ARRAY = dna(200) + "CAG" * 50 + dna(200, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f">a {ARRAY}\n", "line of its title"),
        (">a ACGTACGTACGTACGT\n>b CAGCAGCAGCAG\n", "line of its title"),
        (f">a\t{ARRAY}\n>b\n{ARRAY}\n", "line of its title"),
        (f">a\n{ARRAY}\n>b,{ARRAY}", "line of its title"),
        (">a length=5\n40 40 38 21 9\n", ".qual"),
        (f">DL;a\ncDNA\n{ARRAY}*\n", "PIR"),
        (f">DL;a\r\n\r\n{ARRAY * 99}*\r\n", "PIR"),
        (">P1;a\nA protein of the liver\nMKV*\n", "PIR"),
        (f"H\tVN:Z:1.0\nS\ta\t{ARRAY}\n", "GFA"),
        (f"S\tutg1\t{ARRAY}\tLN:i:550\n", "GFA"),
    ],
    ids=range(10),
)
def test_sequence_in_another_form_is_named(text, cause):
    assert cause in failure(1, stdin=text)


@pytest.mark.parametrize("title", ["P1;size=3", "a barcode ACGTACGTACGTACGT"])
def test_fasta_with_such_titles_is_read(title):
    assert [row["end"] for row in table(stdin=f">{title}\n{ARRAY}\n{ARRAY}\n")] == ["1100"]


def test_an_empty_read_with_a_barcode_is_read():
    assert [row["end"] for row in table(stdin=f">a\nACGT\n>b {'ACGT' * 6}\n")] == ["4", "0"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@HD\tVN:1.6\n@SQ\tSN:a\tLN:550\na\t1\t99\t+\t.\n", "Picard"),
        ("a,0,99\n", "commas"),
        ("chrom;start;end\na;0;99\n", "semicolons"),
    ],
)
def test_regions_in_another_form_are_named(text, cause, tmp_path):
    (tmp_path / "r.bed").write_text(text)
    assert cause in failure(1, "-R", tmp_path / "r.bed", stdin=fasta(a=ARRAY))


@pytest.mark.parametrize("style", [[], ["--comment-header"], ["--raw-names"]])
def test_our_table_serves_as_regions_whatever_the_names(style, tmp_path):
    names = ["=a", "-b", "@c", '"d', "'e", "f"]
    records = fasta(**dict.fromkeys(names, ARRAY))
    output("arrays", *style, "-o", tmp_path / "a.tsv", stdin=records)
    assert [row["name"] for row in table("--raw-names", "-R", tmp_path / "a.tsv", stdin=records)] == names


def test_a_quote_in_a_name_swallows_no_row():
    text = output(stdin=fasta(**{'"a': ARRAY, 'b"': ARRAY}))
    assert [row[0] for row in csv.reader(text.splitlines(), delimiter="\t")] == ["name", "'\"a", 'b"']
