"""dnaperiod profile, as users run it."""

import gzip
import itertools
import math
import subprocess

import pytest
from program import PROGRAM, dna, failure, fasta, instruction_sets, need_gpu, output, run, table

UNIT = dna(171, 1)
ARRAY = dna(500, 2) + UNIT * 6 + "N" * 10 + dna(700, 3)
MATCH = ("identity", "match_name", "match_start", "strand")


def other_strand(letters):
    return letters[::-1].translate(str.maketrans("ACGT", "TGCA"))


def match(row):
    return tuple(row[column] for column in MATCH)


def test_the_defaults_give_the_tiles_that_periods_sums_up():
    text = fasta(a=ARRAY)
    rows = table("profile", stdin=text)
    assert list(rows[0]) == ["name", "start", "end", *MATCH]
    assert [(int(r["start"]), int(r["end"])) for r in rows] == [(64 * i, 64 * i + 64) for i in range(34)]
    assert match(rows[8]) == ("1.0000", "a", str(512 + 171), "+")
    assert match(rows[12]) == ("1.0000", "a", str(768 - 171), "+")
    assert match(rows[23]) == ("NA",) * 4
    (summary,) = table(stdin=text)
    (quantiles,) = table("profile", "--quantiles", stdin=text)
    for column in ("min", "median", "max"):
        assert quantiles[column] == summary[f"{column}_identity"]


def test_reach_and_exclusion_zone_include_their_ends():
    text = fasta(a=UNIT * 6)
    assert match(table("profile", "-p", 171, stdin=text)[0]) == ("1.0000", "a", "171", "+")
    assert table("profile", "-p", 170, stdin=text)[0]["identity"] != "1.0000"
    assert table("profile", "--min-period", 171, stdin=text)[0]["match_start"] == "171"
    assert table("profile", "--min-period", 172, stdin=text)[0]["match_start"] == "342"
    assert match(table("profile", "--min-period", "2M", "-p", "all", stdin=text)[0]) == ("NA",) * 4


def test_all_finds_a_far_inversion_and_forward_wins_ties():
    text = fasta(a=UNIT + dna(8000) + other_strand(UNIT), b=UNIT + other_strand(UNIT) + dna(99) + UNIT)
    rows = table("profile", "-w", 171, "-p", "all", "--both-strands", stdin=text)
    assert match(rows[0]) == ("1.0000", "a", "8171", "-")
    assert match(rows[-3]) == ("1.0000", "b", "441", "+")


def test_against_takes_the_first_of_equal_matches(tmp_path):
    reference = tmp_path / "ref.fa.gz"
    reference.write_bytes(gzip.compress(fasta(x=dna(90), y=dna(7) + UNIT * 2, z=UNIT).encode()))
    rows = table("profile", "--against", reference, stdin=fasta(a=UNIT))
    assert [match(row) for row in rows] == [("1.0000", "y", "7", "+"), ("1.0000", "y", "71", "+")]
    assert "also an output" in failure(1, "profile", "--against", reference, "-o", reference)
    assert "longer than every record" in failure(1, "profile", "--against", reference, "-w", 400)


def test_a_region_is_profiled_as_if_it_were_cut_out():
    options = ("profile", "-w", 20, "-s", 9, "-p", "all")
    rows = table(*options, "-r", "a:301-900", stdin=fasta(a=ARRAY))
    for row in rows:
        row.update({column: str(int(row[column]) - 300) for column in ("start", "end", "match_start")})
    assert rows == table(*options, stdin=fasta(a=ARRAY[300:900]))


def test_short_records_get_a_row_and_one_warning():
    result = run("profile", "-q", "--no-header", stdin=fasta(a="ACGT", b="", c=dna(64)))
    assert result.stdout.splitlines() == [
        f"{span}\tNA\tNA\tNA\tNA" for span in ("a\t0\t4", "b\t0\t0", "c\t0\t64")
    ]
    assert result.stderr.count("\n") == 1
    assert "record 'a': the window of 64 is longer than its 4 positions" in result.stderr


def test_bedgraph_has_bare_names_and_no_overlaps():
    text = fasta(**{"=a": "A" * 12 + "N"})
    lines = output("profile", "-w", 8, "-s", 2, "--format", "bedgraph", stdin=text).splitlines()
    assert lines == ["=a\t0\t2\t1.0000", "=a\t2\t4\t1.0000", "=a\t4\t6\t1.0000"]
    row = table("profile", "-w", 8, stdin=text)[0]
    assert row["name"] == row["match_name"] == "'=a"


def test_top_and_quantiles_agree_with_the_profile():
    text = fasta(a=ARRAY)
    options = ("profile", "-w", 40, "-s", 3, "-p", "all")
    rows = table(*options, stdin=text)
    identities = sorted(row["identity"] for row in rows if row["identity"] != "NA")
    top = table(*options, "--top", 3, stdin=text)
    assert [row.pop("kind") + row.pop("rank") for row in top] == [
        f"{kind}{rank}" for kind in ("motif", "discord") for rank in (1, 2, 3)
    ]
    assert all(row in rows for row in top)
    assert (top[0]["identity"], top[3]["identity"]) == (identities[-1], identities[0])
    starts = sorted(int(row["start"]) for row in top)
    assert all(b - a >= 40 for a, b in itertools.pairwise(starts))
    (summary,) = table(*options, "--quantiles", stdin=text)
    assert (summary["windows"], summary["scored"]) == (str(len(rows)), str(len(identities)))
    assert summary["q25"] == identities[math.ceil(len(identities) / 4) - 1]


@pytest.mark.parametrize(
    "options",
    [
        "-w 7",
        "-w 1025",
        "-s 0",
        "-p 0",
        "-p 2M",
        "-p everything",
        "--min-period 7000",
        "--against x -p 100",
        "--against -",
        "--top 1 --quantiles",
        "--top 1 --format bedgraph",
    ],
)
def test_usage_errors(options):
    assert "--help" in failure(2, "profile", *options.split())


def test_very_long_work_is_announced_first(tmp_path):
    path = tmp_path / "long.fa"
    path.write_text(fasta(a=dna(1000) * 20_000))
    command = [PROGRAM, "profile", "-s1", "-pall", "-t1", "--backend=cpu", path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        line = process.stderr.readline()
        process.kill()
    assert "this will take roughly" in line


VARIED = fasta(a=ARRAY * 3, b="ACGT", c=other_strand(ARRAY))
FULL = ("profile", "-w", 70, "-s", 2, "-p", "all", "--both-strands")


def test_the_bytes_are_the_same_on_all_instruction_sets_and_threads():
    expected = output(*FULL, "-t", 1, "--backend", "cpu", stdin=VARIED)
    for name in instruction_sets():
        assert (
            output(*FULL, "-t", 3, "--backend", "cpu", stdin=VARIED, env={"DNAPERIOD_ISA": name}) == expected
        )


def test_the_bytes_are_the_same_on_cuda():
    need_gpu()
    assert output(*FULL, "--backend", "cuda", stdin=VARIED) == output(*FULL, "--backend", "cpu", stdin=VARIED)
