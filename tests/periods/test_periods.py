"""The tables of `periods` and `histogram`."""

import json
import re
import runpy
import subprocess

import pytest
from program import (
    PROGRAM,
    ROOT,
    SHARED,
    dna,
    failure,
    fasta,
    instruction_sets,
    need_gpu,
    needs_shared,
    output,
    run,
    table,
)

COLUMNS = (
    "name start end valid_bases gc period monomer strength score top_periods repeat_tile_fraction "
    "longest_tile_run median_identity max_identity max_identity_pos min_identity min_identity_pos "
    "confidence period_bases period_start period_end"
).split()
SAMPLES = [ROOT / "test_data/sample.fa", ROOT / "test_data/reads.fq"]
MIXED = dna(300, 1) + dna(37, 2) * 20 + "NNRY" + dna(400, 3).lower() + "AT" * 90 + dna(70, 4)


def tile_profile(letters, reach):
    """The equal bases of each scored tile, by its start."""
    return {
        start: max(
            sum(a == b for a, b in zip(letters[start : start + 64], letters[other : other + 64], strict=True))
            for other in range(max(0, start - reach), min(len(letters) - 64, start + reach) + 1)
            if other != start
        )
        for start in range(0, len(letters) - 63, 64)
        if set(letters[start : start + 64]) <= set("ACGT")
    }


def test_exact_columns_follow_their_definitions():
    [row] = table("-p", 100, "--min-identity", "0.8", "-r", "x:11-5000", stdin=fasta(x=MIXED))
    letters = MIXED[10:].upper()
    tiles = tile_profile(letters, 100)
    marks = "".join("R" if tiles.get(start, 0) >= 52 else " " for start in range(0, len(letters), 64))
    best, worst = max(tiles, key=tiles.get), min(tiles, key=tiles.get)
    assert list(row) == COLUMNS
    assert (
        row
        | {
            "start": "10",
            "end": str(len(MIXED)),
            "valid_bases": str(len(letters) - 4),
            "gc": f"{(letters.count('G') + letters.count('C')) / (len(letters) - 4):.4f}",
            "repeat_tile_fraction": f"{marks.count('R') / len(tiles):.4f}",
            "longest_tile_run": str(64 * max(map(len, marks.split()))),
            "median_identity": f"{sorted(tiles.values())[(len(tiles) - 1) // 2] / 64:.4f}",
            "max_identity": f"{tiles[best] / 64:.4f}",
            "max_identity_pos": str(10 + best),
            "min_identity": f"{tiles[worst] / 64:.4f}",
            "min_identity_pos": str(10 + worst),
        }
        == row
    )


def test_records_with_nothing_to_measure_get_a_row_of_na():
    assert output("--no-header", stdin=fasta(empty="", gap="N" * 200)).splitlines() == [
        "\t".join([name, "0", end, "0", *["NA"] * 7, "0", *["NA"] * 6, "0", "NA", "NA"])
        for name, end in (("empty", "0"), ("gap", "200"))
    ]


def test_the_sample_gets_its_planted_periods():
    calls = {row["name"]: (row["period"], row["monomer"]) for row in table(SAMPLES[0])}
    assert calls == {
        "higher_order": ("1026", "171"),
        "telomere": ("6", "6"),
        "mixed": ("42", "42"),
        "random": ("NA", "NA"),
    }


def test_the_samples_are_what_their_generator_writes():
    for name, text in runpy.run_path(ROOT / "test_data/generate.py")["files"]().items():
        assert (ROOT / "test_data" / name).read_text() == text


def test_classic_ranks_lags_whatever_the_reach():
    [row] = table("--method", "classic", stdin=fasta(x="ACGTACGT"))
    assert [row[column] for column in COLUMNS[5:10]] == ["4", "NA", "NA", "NA", "4,1,2,3,5"]
    array = fasta(x=dna(50) * 200)
    assert table("--method=classic", "-p", 160, stdin=array)[0]["top_periods"].startswith("50,100,150,")
    assert table("--method=classic", "--min-period", 51, stdin=array)[0]["period"] == "100"


def test_a_period_far_past_the_default_reach():
    [row] = table("-p", "1M", stdin=fasta(x=dna(21_000) * 3))
    assert (row["period"], row["median_identity"]) == ("21000", "1.0000")


def test_histogram_counts_follow_their_definitions():
    letters = re.sub("[^ACGT]", "N", MIXED.upper())
    twos = [letters[i : i + 2] for i in range(len(letters) - 1)]
    rows = table("histogram", "-p", 80, stdin=fasta(x=MIXED, short="AC"))
    assert [int(row["lag"]) for row in rows] == list(range(1, 81))
    for row in rows:
        pairs = [(a, b) for a, b in zip(twos, twos[int(row["lag"]) :], strict=False) if "N" not in a + b]
        assert (int(row["matches"]), int(row["pairs"])) == (sum(a == b for a, b in pairs), len(pairs))
    assert max(rows, key=lambda row: float(row["excess"]))["lag"] in ("37", "74")
    assert {row["excess"] for row in table("histogram", stdin=fasta(x="N" * 9))} == {"NA"}


@pytest.mark.parametrize(
    ("window", "step", "starts"),
    [(700, 700, [0, 700, 1400]), (900, 400, [0, 400, 800]), (100, 900, [0, 900])],
)
def test_a_window_has_the_row_of_its_own_sequence(window, step, starts):
    rows = table("-w", window, "-s", step, stdin=fasta(x=MIXED))
    assert [(int(row["start"]), int(row["end"])) for row in rows] == [
        (at, min(at + window, len(MIXED))) for at in starts
    ]
    for row, start in zip(rows, starts, strict=True):
        [alone] = table(stdin=fasta(x=MIXED[start : start + window]))
        for column in ("start", "end", "max_identity_pos", "min_identity_pos", "period_start", "period_end"):
            alone[column] = alone[column] if alone[column] == "NA" else str(int(alone[column]) + start)
        assert row == alone


def test_regions_come_in_one_order_whether_sought_or_streamed(tmp_path):
    path, bed = tmp_path / "a.fa", tmp_path / "a.bed"
    path.write_text(fasta(b=MIXED, a=MIXED[::-1]))
    bed.write_text("a\t500\t9000\nb\t300\t900\na\t5\t700\nb\t300\t600\n")
    streamed = table(path, "-R", bed, "-r", "b:1-10")
    assert [f"{row['name']}:{row['start']}-{row['end']}" for row in streamed] == [
        "b:0-10",
        "b:300-600",
        "b:300-900",
        "a:5-700",
        f"a:500-{len(MIXED)}",
    ]
    n = len(MIXED)
    (tmp_path / "a.fa.fai").write_text(f"b\t{n}\t3\t{n}\t{n + 1}\na\t{n}\t{n + 7}\t{n}\t{n + 1}\n")
    assert table(path, "-R", bed, "-r", "b:1-10") == streamed


def test_a_repeated_name_gets_its_regions_each_time():
    assert [row["gc"] for row in table("-r", "x:1-2", stdin=">x\nGGAA\n>y\nA\n>x\nAAGG\n")] == [
        "1.0000",
        "0.0000",
    ]


def test_a_name_that_looks_like_a_region():
    assert table("-r", "x:1-2", stdin=">x:1-2\nACGT\n")[0]["end"] == "4"
    both = ">x:1-2\nACGT\n>x\nACGT\n"
    assert "ambiguous" in failure(1, "-r", "x:1-2", stdin=both)
    assert [row["end"] for row in table("-r", "{x}:1-2", stdin=both)] == ["2"]


def test_names_stay_text():
    records = ">=1+1\nA\n>@b\nA\n>c=\nA\n"
    assert [row["name"] for row in table(stdin=records)] == ["'=1+1", "'@b", "c="]
    assert [row["name"] for row in table("--raw-names", stdin=records)] == ["=1+1", "@b", "c="]
    assert table("histogram", stdin=">-x\nAAA\n")[0]["name"] == "'-x"
    assert run("-q", stdin=records).stderr.count("--raw-names") == 1


def test_several_files_keep_their_order_and_names():
    rows = table("--with-filename", SAMPLES[1], "-", SAMPLES[0], stdin=fasta(x="A"))
    assert [row["file"] for row in rows] == [str(SAMPLES[1])] * 11 + ["-"] + [str(SAMPLES[0])] * 4


def test_the_summary_gives_the_insert_sizes(tmp_path):
    rows = table(SAMPLES[1], "--summary", tmp_path / "s.json")
    summary = json.loads((tmp_path / "s.json").read_text())
    assert (summary["records"], summary["bases"]) == (11, sum(int(row["end"]) for row in rows))
    assert summary["periodic_record_fraction"] == pytest.approx(9 / 11, abs=1e-6)
    groups = [(group["period"], group["records"]) for group in summary["periods_by_records"]]
    assert groups == [(pytest.approx(300, abs=3), 6), (pytest.approx(520, abs=5), 3)]


def test_the_closing_line():
    result = run("-p", "2k", "--backend", "cpu", stdin=fasta(a="ACGT", b="NN"))
    assert re.fullmatch(
        r"dnaperiod: 2 records, 6 bases, periods up to 2000, cpu \(\w+\), [\d.]+ s\n", result.stderr
    )
    assert run("-q", stdin=fasta(a="ACGT")).stderr == ""


JOBS = [(), ("-w", 3000, "-s", 1700), ("--method", "classic", "-p", 300), ("histogram", "-p", 500)]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    path = tmp_path_factory.mktemp("inputs") / "long.fa"
    path.write_text(fasta(long=dna(200_000) + dna(333) * 300 + "N" * 9000))
    return [*SAMPLES, path]


@pytest.mark.parametrize("job", JOBS)
def test_same_bytes_on_every_instruction_set_and_thread_count(job, inputs):
    tables = {
        output(*job, "-t", threads, *inputs, env={"DNAPERIOD_ISA": isa})
        for threads, isa in enumerate(instruction_sets(), 1)
    }
    assert len(tables) == 1


@pytest.mark.parametrize("job", [*JOBS, ("-p", "1M")])
def test_same_bytes_on_cuda(job, inputs):
    need_gpu()
    files = [*inputs, *sorted(SHARED.glob("data/*/*.gz")), *sorted(SHARED.glob("data/*/*.bam"))]
    assert output(*job, "--backend", "cuda", *files) == output(*job, "--backend", "cpu", *files)


@needs_shared
def test_real_arrays_and_reads_get_their_known_periods():
    report = subprocess.run(
        ["python3", SHARED / "data/score.py", PROGRAM], capture_output=True, text=True, check=True
    )
    right = dict(re.findall(r"^(\w+): (\d+) of", report.stdout, re.MULTILINE))
    assert int(right["arrays"]) == 27, report.stdout
    assert int(right["reads"]) >= 132, report.stdout
