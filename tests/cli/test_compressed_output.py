"""Outputs whose names end in .gz."""

import gzip
import os
import resource
import shutil
import subprocess

import pytest
from program import dna, failure, fasta, output

# As the SAM specification gives it.
END_BLOCK = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")
RECORDS = fasta(a=dna(900, 1) + "TTAGGG" * 50 + dna(900, 2), b=dna(40, 3) * 20)
LONG_RECORD = fasta(long=dna(400_000))
TRACK = "3\n1\n4\n1\n5\n9\n2\n6\n"
OUTPUTS = [
    "periods -o",
    "periods --summary",
    "histogram -o",
    "arrays -o",
    "arrays --format gff3 -o",
    "arrays --consensus",
    "arrays --mask",
    "profile -o",
    "series -w 3 -o",
    "spectrum -o",
    "report -o",
]

needs_htslib_tools = pytest.mark.skipif(not shutil.which("tabix"), reason="no tabix and bgzip")


def tool(*words):
    """The output of another program, which must neither fail nor warn."""
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("words", OUTPUTS)
def test_zcat_gives_the_plain_output(words, tmp_path):
    plain, packed = tmp_path / "x.gz.txt", tmp_path / "x.gz"
    for path in (plain, packed, packed):  # the second run replaces a compressed file
        output(*words.split(), path, stdin=TRACK if "series" in words else RECORDS)
    assert tool("zcat", packed) == plain.read_text() != ""
    assert packed.read_bytes().endswith(END_BLOCK)


def test_an_empty_output_is_the_end_block(tmp_path):
    path = tmp_path / "x.bed.gz"
    for _ in range(2):
        output("arrays", "--format", "bed", "-o", path, stdin=fasta(x="ACGT"))
        assert path.read_bytes() == END_BLOCK
    assert tool("zcat", path) == ""


@needs_htslib_tools
def test_bgzip_and_tabix_take_it(tmp_path):
    arguments = ["-p", 20, "-w", 100, "--no-header"]
    rows = output(*arguments, stdin=LONG_RECORD).splitlines(keepends=True)
    assert len("".join(rows)) > 2 << 16
    path = tmp_path / "windows.gz"
    output(*arguments, "-o", path, stdin=LONG_RECORD)
    tool("bgzip", "-t", path)
    tool("tabix", "-p", "bed", path)
    assert tool("tabix", path, "long:390001-390200") == "".join(rows[3900:3902])


def test_a_masked_copy_is_input_again_and_the_same_on_any_threads(tmp_path):
    one, five = tmp_path / "1.fa.gz", tmp_path / "5.fa.gz"
    rows = output("arrays", "-t", 1, "--mask", one, stdin=LONG_RECORD + RECORDS)
    output("arrays", "-t", 5, "--mask", five, stdin=LONG_RECORD + RECORDS)
    assert one.read_bytes() == five.read_bytes()
    assert output("arrays", one) == rows
    assert "holds sequence" in failure(1, "-o", one, stdin=RECORDS)


def test_a_write_error_leaves_the_older_file(tmp_path):
    path = tmp_path / "x.gz"
    arguments = ["histogram", "-p", 20_000, "-o", path]
    output(*arguments, stdin=LONG_RECORD)
    size = path.stat().st_size
    path.write_text("older")
    for limit in (100, size - len(END_BLOCK), size - 1):

        def set_limit(limit=limit):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        assert "x.gz: File too large" in failure(1, *arguments, stdin=LONG_RECORD, preexec_fn=set_limit)
        assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_named_pipe_gets_the_end_block_only_from_a_run_that_succeeds(is_whole, tmp_path):
    pipe, copy = tmp_path / "pipe.gz", tmp_path / "copy"
    os.mkfifo(pipe)
    reader = subprocess.Popen(["dd", f"if={pipe}", f"of={copy}", "status=none"])
    try:
        if is_whole:
            output("histogram", "-o", pipe, stdin=LONG_RECORD)
        else:
            assert "protein" in failure(1, "histogram", "-o", pipe, stdin=LONG_RECORD + fasta(p="MEEPQ"))
        assert reader.wait(timeout=60) == 0
    finally:
        reader.kill()
    assert copy.read_bytes().endswith(END_BLOCK) == is_whole
    if is_whole:
        assert gzip.decompress(copy.read_bytes()).decode() == output("histogram", stdin=LONG_RECORD)
