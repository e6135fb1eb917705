"""libdnaperiod against the command that was built with it."""

import ctypes
import math
import subprocess
import sys
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

import pytest
from program import PROGRAM, ROOT, dna, fasta, output, plain_build_only, run, table

pytestmark = plain_build_only
SHARED_LIBRARY = Path(PROGRAM).with_name("libdnaperiod.so.0")

RECORDS = {
    "empty": "",
    "short": "AC",
    "gap": "N" * 200,
    "poly_a": "a" * 300,
    "random": dna(3000),
    "telomere": "uuaggg" * 90,
    "mixed": dna(700, 1) + "NRY-" * 9 + dna(171, 2) * 40,
    "long": dna(200_000, 3) + dna(2057, 4) * 200,
}


def fields(kind, names):
    return [(name, kind) for name in names.split()]


class Options(ctypes.Structure):
    _fields_ = (
        *fields(c_uint32, "size backend threads method min_period max_period"),
        ("min_identity", c_double),
        *fields(c_uint64, "window step keep"),
    )


class Row(ctypes.Structure):
    _fields_ = (
        *fields(c_uint64, "size sequence start end valid_bases"),
        ("gc", c_double),
        *fields(c_uint32, "period monomer"),
        *fields(c_double, "strength score"),
        ("top_periods", c_uint32 * 5),
        ("repeat_tile_fraction", c_double),
        ("longest_tile_run", c_uint64),
        *fields(c_double, "median_identity max_identity"),
        ("max_identity_pos", c_uint64),
        ("min_identity", c_double),
        *fields(c_uint64, "min_identity_pos max_lag"),
        *fields(POINTER(c_uint64), "matches pairs"),
        ("excess", POINTER(c_float)),
        ("tiles", c_uint64),
        *fields(c_void_p, "tile_equal tile_offset"),
        ("confidence", c_double),
        *fields(c_uint64, "period_bases period_start period_end"),
    )


def load():
    library = ctypes.CDLL(str(SHARED_LIBRARY))
    library.dnaperiod_context_new.restype = POINTER(c_void_p)
    library.dnaperiod_results_row.restype = POINTER(Row)
    library.dnaperiod_version.restype = c_char_p
    return library


def analyse(sequences, read, **settings):
    """The status, and what `read` makes of each row."""
    library, options, results, count = load(), Options(), c_void_p(), len(sequences)
    library.dnaperiod_options_init(byref(options), c_size_t(ctypes.sizeof(options)))
    for name, value in settings.items():
        setattr(options, name, {"robust": 0, "classic": 1}.get(value, value))
    context = library.dnaperiod_context_new()
    assert library.dnaperiod_set_options(context, byref(options)) == 0
    letters, lengths = (c_char_p * count)(*sequences), (c_size_t * count)(*map(len, sequences))
    status = library.dnaperiod_analyse_batch(context, letters, lengths, c_size_t(count), byref(results))
    library.dnaperiod_context_free(context)
    indexes = range(library.dnaperiod_results_count(results))
    rows = [read(library.dnaperiod_results_row(results, c_size_t(i)).contents) for i in indexes]
    library.dnaperiod_results_free(results)
    return status, rows


def flags(settings):
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


def fixed(value, decimals=4):
    return "NA" if math.isnan(value) else f"{value:.{decimals}f}"


def cell(row, column):
    if column == "name":
        return list(RECORDS)[row.sequence]
    value = getattr(row, column)
    if column == "top_periods":
        return ",".join(str(period) for period in value if period) or "NA"
    if isinstance(value, float):
        return fixed(value, 1 if column == "score" else 4)
    if column in ("period_start", "period_end") and row.period_end == 0:
        return "NA"
    may_be_missing = column in ("period", "monomer") or (
        column.endswith("_pos") and math.isnan(row.max_identity)
    )
    return "NA" if may_be_missing and value == 0 else str(value)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"threads": 3, "max_period": 500, "min_period": 7, "min_identity": 0.4},
        {"method": "classic", "max_period": 300},
        {"threads": 1, "window": 5000, "step": 4100, "max_period": 2500},
        {"window": 100, "step": 50_000},
    ],
)
def test_rows_equal_those_of_the_command(settings):
    expected = table(*flags(settings), stdin=fasta(**RECORDS))
    sequences = [letters.encode() for letters in RECORDS.values()]
    assert analyse(sequences, lambda row: {c: cell(row, c) for c in expected[0]}, **settings) == (0, expected)


@pytest.mark.parametrize(("method", "max_period"), [("robust", 400), ("classic", 400), ("classic", 6100)])
def test_histogram_equals_that_of_the_command(method, max_period):
    def lines(row):
        lags = range(1, row.max_lag + 1)
        return [f"{lag}\t{row.matches[lag]}\t{row.pairs[lag]}\t{fixed(row.excess[lag])}" for lag in lags]

    expected = output("histogram", "--no-header", "-p", max_period, stdin=fasta(a=RECORDS["mixed"]))
    found = analyse([RECORDS["mixed"].encode()], lines, keep=1, method=method, max_period=max_period)
    assert found == (0, [[line.split("\t", 3)[3] for line in expected.splitlines()]])


def test_letters_are_those_of_the_command():
    taken = bytes(byte for byte in range(256) if analyse([bytes([byte])], id)[0] == 0)
    [row] = table(stdin=fasta(a=taken.decode()))
    assert (row["end"], row["valid_bases"]) == (str(len(taken)), "10")
    for letter in set("ABCDEFGHIJKLMNOPQRSTUVWXYZ") - set(taken.decode()):
        assert run(stdin=fasta(a="A" + letter)).returncode == 1
    assert set(taken) == set(taken.swapcase()) >= set(b"-.*")


def test_lack_of_memory_is_a_status_and_prints_nothing():
    script = """if True:
        import resource, sys
        sys.path.append("../support")
        from test_library import analyse
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
        assert analyse([b"A" * 10**7], id, window=1, threads=1) == (3, [])
        assert analyse([b"CAG" * 50], lambda row: row.period) == (0, [3])
    """
    done = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=Path(__file__).parent, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_version_is_that_of_the_command():
    assert output("--version") == f"dnaperiod {load().dnaperiod_version().decode()}\n"


@pytest.mark.parametrize("name", ["periods.c", "arrays.c"])
def test_the_manual_shows_the_clients_as_they_are(name):
    assert (ROOT / "examples" / name).read_text() in (ROOT / "docs/library.md").read_text()
