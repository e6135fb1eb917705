"""The tables of libdnaperiod and libdnaperiod-io against those of the command."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int64, c_size_t, c_uint8, c_uint64, c_void_p
from pathlib import Path

import pytest
from alignments import write_sample_reads
from program import PROGRAM, ROOT, output, plain_build_only

pytestmark = plain_build_only
GENOME = ROOT / "test_data/genome.fa"


class Column(ctypes.Structure):
    _fields_ = (
        ("size", c_uint64),
        ("name", c_char_p),
        ("type", c_uint64),
        ("integers", POINTER(c_int64)),
        ("reals", POINTER(c_double)),
        ("texts", POINTER(c_char_p)),
        ("missing", POINTER(c_uint8)),
    )


class Library:
    def __init__(self):
        self.core, self.io = (
            ctypes.CDLL(str(Path(PROGRAM).with_name(f"libdnaperiod{n}.so.0"))) for n in ("", "-io")
        )
        self.core.dnaperiod_context_new.restype = POINTER(c_void_p)
        self.core.dnaperiod_table_column.restype = POINTER(Column)
        self.context = self.core.dnaperiod_context_new()

    def make(self, function, *arguments):
        made = c_void_p()
        assert function(self.context, *arguments, byref(made)) == 0
        return made

    def files(self, path, *regions):
        texts = (c_char_p * len(regions))(*map(str.encode, regions))
        options = (c_uint64 * 7)(56, ctypes.addressof(texts), len(regions))
        return self.make(
            self.io.dnaperiod_input_from_files, (c_char_p * 1)(bytes(path)), c_size_t(1), options
        )

    def check(self, table, *command):
        header, *rows = (line.split("\t") for line in output(*command).splitlines())
        assert self.core.dnaperiod_table_rows(table) == len(rows) > 0
        assert not self.core.dnaperiod_table_column(table, c_size_t(len(header)))
        for i, name in enumerate(header):
            column = self.core.dnaperiod_table_column(table, c_size_t(i)).contents
            values, read = [(column.integers, int), (column.reals, float), (column.texts, str.encode)][
                column.type
            ]
            assert column.name.decode() == name
            ours = [None if column.missing[row] else values[row] for row in range(len(rows))]
            assert ours == [None if row[i] == "NA" else read(row[i]) for row in rows], name
        self.core.dnaperiod_table_free(table)


@pytest.mark.parametrize(
    "command", ["periods", "histogram", "arrays", "monomers", "units", "profile", "spectrum"]
)
def test_sequence_in_memory_and_in_a_file(command):
    library = Library()
    function = getattr(library.core, f"dnaperiod_{command}")
    defaults = [] if command in ("periods", "histogram") else [None]
    records = [text.partition(b"\n") for text in GENOME.read_bytes().split(b">")[1:]]
    letters = [lines.replace(b"\n", b"") for _, _, lines in records]
    lists = (c_char_p * 2)(*letters), (c_size_t * 2)(*map(len, letters)), (c_char_p * 2)(b"chr1", b"chr2")
    memory = library.make(library.core.dnaperiod_input_from_memory, *lists, c_size_t(2))
    library.check(library.make(function, memory, *defaults), command, GENOME)
    part = library.files(GENOME, "chr1:3,001-20,000")
    library.check(library.make(function, part, *defaults), command, "-r", "chr1:3001-20000", GENOME)


def test_series(tmp_path):
    library, values, path = Library(), [i * i % 17 / 4 for i in range(99)], tmp_path / "v.txt"
    path.write_text("\n".join(map(str, values)))
    options = (c_uint64 * 4)(32, 8)
    table = library.make(library.core.dnaperiod_series, (c_double * 99)(*values), c_size_t(99), options)
    library.check(table, "series", "-w", 8, path)
    table = library.make(library.io.dnaperiod_series_of_files, library.files(path), None, options)
    library.check(table, "series", "-w", 8, path)


def test_loci(tmp_path):
    write_sample_reads(tmp_path)
    library, reads, command = Library(), c_void_p(), ("loci", "-r", "chr4:301-360", tmp_path / "r.bam")
    alleles = library.make(
        library.io.dnaperiod_loci, library.files(command[3], command[2]), None, byref(reads)
    )
    library.check(reads, *command)
    library.check(alleles, *command, "--alleles", "-", "-o", "/dev/null")
