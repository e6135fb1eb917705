"""The installed Python package against the command. `make python-test` runs it."""

import array
import inspect
import io
import multiprocessing
import re
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import dnaperiod
import numpy as np
import pandas as pd
import pytest
from alignments import write_sample_reads
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from program import ROOT, dna, failure, fasta, output

GENOME = ROOT / "test_data/genome.fa"
TELOMERE = "TTAGGG" * 50


def assert_same(frame, *command):
    texts = {name: object for name in frame if frame[name].dtype == object}
    text = io.StringIO(output(*command))
    expected = pd.read_csv(text, sep="\t", dtype=texts)
    assert len(frame) > 0
    pd.testing.assert_frame_equal(
        frame.fillna(-1), expected.fillna(-1), check_dtype=False, rtol=1e-12, atol=0
    )


def flags(keywords):
    return [f"--{k.replace('_', '-')}" + ("" if v is True else f"={v}") for k, v in keywords.items()]


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("periods", {}),
        ("periods", {"window": "2k", "step": 1500, "method": "classic", "min_identity": "60%"}),
        ("histogram", {"max_period": 300, "min_period": 5, "with_filename": True}),
        ("arrays", {"min_length": 24, "region": "chr1:1-5,000", "threads": 3}),
        ("arrays", {"no_consensus": True, "min_copies": 30.5, "min_score": 100}),
        ("monomers", {"min_monomer": 50}),
        ("units", {}),
        ("profile", {"window": 100, "max_period": "all", "both_strands": True}),
        ("profile", {"top": 2, "against": ROOT / "test_data/sample.fa"}),
        ("profile", {"quantiles": True}),
        ("spectrum", {"signal": "WW", "range": "9-12", "window": 5000}),
        ("spectrum", {"full": True, "pool": True}),
    ],
)
def test_frames_are_the_commands_tables(name, keywords):
    assert_same(getattr(dnaperiod, name)(GENOME, **keywords), name, *flags(keywords), GENOME)


@pytest.mark.parametrize("keywords", [{}, {"top": 2}, {"quantiles": True}])
def test_series(keywords, tmp_path):
    values, path = np.random.default_rng(1).integers(99, size=300) / 4, tmp_path / "v.txt"
    values[50] = np.nan
    np.savetxt(path, values)
    for source in (values, list(values), pd.Series(values), path):
        assert_same(
            dnaperiod.series(source, window=20, **keywords), "series", "-w", 20, *flags(keywords), path
        )


def test_loci(tmp_path):
    write_sample_reads(tmp_path)
    bam, bed = tmp_path / "r.bam", ROOT / "test_data/expansion/loci.bed"
    assert_same(dnaperiod.loci(bam, regions_file=bed), "loci", "-R", bed, bam)
    alleles = dnaperiod.loci(bam, region=["chr4:301-360", "chr4:1-9"], alleles=True)
    assert_same(alleles, "loci", "-R", bed, "-r", "chr4:1-9", "--alleles", "-", "-o", "/dev/null", bam)


@pytest.mark.parametrize("name", dnaperiod.__all__)
def test_keywords_are_the_commands_options(name):
    function = getattr(dnaperiod, name)
    options = {
        word.replace("-", "_") for word in re.findall(r"^  \S*--([a-z-]+)", output(name, "--help"), re.M)
    }
    assert set(list(inspect.signature(function).parameters)[1:]) <= options
    assert function.__doc__ and Path(dnaperiod.__file__).with_name("py.typed").exists()


def test_each_kind_of_sequence():
    letters = TELOMERE.encode()
    kinds = [
        TELOMERE,
        letters,
        bytearray(letters),
        Seq(TELOMERE),
        np.frombuffer(letters, "u1"),
        array.array("B", letters),
    ]
    expected = dnaperiod.periods(TELOMERE)
    assert expected.loc[0, ["name", "period"]].tolist() == ["1", 6]
    for source in kinds:
        pd.testing.assert_frame_equal(dnaperiod.periods(source), expected)
    for source in (kinds, iter(kinds), pd.Series([TELOMERE] * 6), np.array([TELOMERE] * 6)):
        assert dnaperiod.periods(source)["name"].tolist() == list("123456")
    assert dnaperiod.periods([SeqRecord(Seq(TELOMERE), id="x")])["name"].tolist() == ["x"]


@pytest.mark.filterwarnings("ignore:.*the window of 64")
def test_types_do_not_depend_on_the_values(tmp_path):
    records = {"007": TELOMERE, "NA": dna(300), "=é": "", "1e5": "N"}
    (tmp_path / "a.fa").write_text(fasta(**records))
    for source in (records, tmp_path / "a.fa"):
        frame = dnaperiod.periods(source)
        assert frame["name"].tolist() == list(records)
        assert frame["period"].tolist() == [6, pd.NA, pd.NA, pd.NA]
        assert (frame["start"].dtype, frame["period"].dtype, frame["gc"].dtype) == (
            "int64",
            "Int64",
            "float64",
        )
    for name in ("periods", "histogram", "arrays", "monomers", "units", "profile", "spectrum"):
        function = getattr(dnaperiod, name)
        assert (
            function([]).dtypes.to_dict()
            == function(GENOME).dtypes.to_dict()
            == function(records).dtypes.to_dict()
        )


@pytest.mark.filterwarnings("ignore:.*the window of 64")
@pytest.mark.parametrize("name", ["periods", "histogram", "profile", "spectrum"])
def test_what_the_command_lacks_is_missing(name, tmp_path):
    (tmp_path / "a.fa").write_text(fasta(a="", b="N" * 300, c="AC", d=dna(64)))
    assert_same(getattr(dnaperiod, name)(tmp_path / "a.fa"), name, tmp_path / "a.fa")


def test_a_frame_is_the_callers_own():
    frame = dnaperiod.periods(TELOMERE)
    frame.loc[0, ["name", "end", "gc", "period"]] = ["x", 1, 0.25, pd.NA]
    frame["more"] = 1
    frame.columns.name = "changed"
    assert dnaperiod.periods(TELOMERE).columns.name is None
    assert frame.groupby("name")["end"].sum().to_dict() == {"x": 1}


def test_numpy_input_is_not_copied():
    letters, values = np.full(4_000_000, ord("N"), "u1"), np.full(500_000, np.nan)
    dnaperiod.periods("A")
    tracemalloc.start()
    dnaperiod.periods(letters, max_period=10)
    dnaperiod.series(values, window=499_990, quantiles=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize(
    ("source", "keywords", "kind", "cause"),
    [
        ("genome.fa", {}, ValueError, "looks like a file name"),
        (["data.bam"], {}, ValueError, "looks like a file name"),
        ("ACGE", {}, ValueError, "'E'"),
        (Path("/no/such.fa"), {}, FileNotFoundError, "cannot open"),
        (TELOMERE, {"max_period": 10**10}, ValueError, "max_period"),
        (TELOMERE, {"max_period": -1}, ValueError, "max_period"),
        (TELOMERE, {"backend": "gpu"}, ValueError, "auto|cpu|cuda"),
        (TELOMERE, {"region": "1"}, ValueError, "need a file"),
        ([TELOMERE, None], {}, TypeError, "NoneType"),
    ],
)
def test_faults(source, keywords, kind, cause):
    with pytest.raises(kind, match=re.escape(cause)):
        dnaperiod.arrays(source, **keywords)


def test_messages_are_the_commands(tmp_path):
    path = tmp_path / "a.fq"
    path.write_text("@a\nACGT\n+\nII\n")
    with pytest.raises(ValueError) as raised:
        dnaperiod.periods(path)
    assert failure(1, path) == f"dnaperiod: error: {raised.value}\n"
    path.write_text("")
    with pytest.warns(UserWarning, match="no records"):
        assert dnaperiod.periods(path).empty


def test_other_threads_run_meanwhile(tmp_path):
    """The call reads a pipe that only this interpreter can fill."""
    subprocess.run(["mkfifo", tmp_path / "pipe"], check=True)
    writer = threading.Timer(0.2, (tmp_path / "pipe").write_text, [fasta(a=TELOMERE)])
    writer.start()
    assert dnaperiod.periods(tmp_path / "pipe")["period"].tolist() == [6]


@pytest.mark.parametrize(
    "call",
    [
        "periods([letters] * 9000, backend='cpu')",
        "arrays([letters] * 90000, backend='cpu')",
        "series(numpy.random.rand(5_000_000), window=9, backend='cpu')",
    ],
)
def test_ctrl_c_stops_hours_of_work(call):
    script = f"""if True:
        import dnaperiod, numpy, signal
        letters = numpy.random.choice(list(b"ACGT"), 10**7).astype("u1")
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.alarm(1)
        dnaperiod.{call}
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGINT and b"KeyboardInterrupt" in done.stderr


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(method):
    expected = dnaperiod.arrays(GENOME, threads=3)
    with multiprocessing.get_context(method).Pool(2) as pool:
        for frame in pool.map(dnaperiod.arrays, [GENOME] * 3):
            pd.testing.assert_frame_equal(frame, expected)


def test_the_command_comes_with_it():
    assert subprocess.check_output(
        [Path(sys.executable).with_name("dnaperiod"), GENOME], text=True
    ) == output(GENOME)
    assert output("--version") == f"dnaperiod {dnaperiod.__version__}\n"
