"""Wrong command lines, failing surroundings and huge input."""

import gzip
import os
import pty
import resource
import signal
import subprocess
import time

import pytest
from program import PROGRAM, dna, failure, fasta, has_gpu, output, plain_build_only, run

MANY_RECORDS = fasta(x=dna(100)) * 20_000
COMMANDS = ["periods", "histogram", "arrays", "profile", "spectrum", "report"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--colour"], "--colour"),
        (["-p", "0"], "too small"),
        (["-p", "1000001"], "limit is 1000000"),
        (["-p", "many"], "not a number"),
        (["-p"], "--max-period"),
        (["--min-period", "7k"], "over --max-period"),
        (["-w", "0"], "--window"),
        (["-s", "10"], "needs --window"),
        (["-t", "0"], "--threads"),
        (["--backend", "gpu"], "auto|cpu|cuda"),
        (["--min-identity", "1.5"], "--min-identity"),
        (["-r", "x:9-3"], "--region"),
        (["-", "-"], "only once"),
        (["-q", "histogram"], "first argument"),
        (["info", "extra"], "extra"),
    ],
)
def test_usage_errors(arguments, cause):
    assert cause in failure(2, *arguments)


def test_run_time_errors(tmp_path):
    assert "No such file" in failure(1, tmp_path / "absent.fa")
    assert "folder" in failure(1, tmp_path)
    assert "'y'" in failure(1, "-r", "y", stdin=fasta(x="ACGT"))
    assert "record 'x'" in failure(1, "-r", "x:5-9", stdin=fasta(x="ACGT"))
    assert "DNAPERIOD_ISA" in failure(1, env={"DNAPERIOD_ISA": "mmx"})
    assert "CUDA" in failure(1, "--backend", "cuda", stdin=fasta(x="ACGT"), env={"CUDA_VISIBLE_DEVICES": ""})


def test_help_version_and_info():
    assert "Examples:" in output("--help")
    assert "lag" in output("histogram", "--help")
    assert output("--version") == output("info").splitlines()[0].replace("version:", "dnaperiod") + "\n"
    assert ("GPU: none" in output("info")) != has_gpu()


def test_no_file_on_a_terminal_prints_the_help():
    _, terminal = pty.openpty()
    assert (
        "Usage:"
        in subprocess.run([PROGRAM], stdin=terminal, capture_output=True, text=True, timeout=60).stdout
    )


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, "-t1"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal
    ) as process:
        for _ in range(3):
            process.stdin.write(MANY_RECORDS.encode())
            time.sleep(0.2)
    assert b"Mbp" in os.read(screen, 1 << 16)


@pytest.mark.parametrize("command", COMMANDS)
def test_an_output_never_replaces_an_input(command, tmp_path):
    path = tmp_path / "a.fa"
    path.write_text(fasta(x="ACGT"))
    (tmp_path / "link").symlink_to(path)
    assert "also an output" in failure(1, command, path, "-o", tmp_path / "link")
    assert path.read_text() == fasta(x="ACGT")
    index = tmp_path / "a.fa.fai"
    index.write_text("x\t4\t3\t4\t5\n")
    assert "also an output" in failure(1, command, path, "-r", "x", "-o", index)


SEQUENCE_FILES = {
    "fasta": b">x\nACGT\n",
    "fastq": b"@x\nACGT\n+\nIIII\n",
    "gzip": gzip.compress(b">x\nACGT\n"),
    "bam": gzip.compress(b"BAM\1" + bytes(8)),
    "as typed": b"\xef\xbb\xbfMy genome\r\n; a comment\r\n\r\n> x\r\n1 acgt\r\n",
    "tabs in the title": b">x\t0\t4\t+\nACGT\n",
    "protein": b">x\nMEEPQ\n",
    "truncated": gzip.compress(fasta(x=dna(9000)).encode())[:-200],
}


@pytest.mark.parametrize("kind", SEQUENCE_FILES)
def test_a_result_never_replaces_sequence(kind, tmp_path):
    path = tmp_path / "x_mqc.json"
    path.write_bytes(SEQUENCE_FILES[kind])
    options = [[command, "-o"] for command in COMMANDS] + [["--summary"], ["--multiqc"]]
    for option in [*options, ["arrays", "--format=bed", "-o"], ["series", "-w3", "-o"]]:
        assert "holds sequence" in failure(1, *option, path, stdin=fasta(y="ACGT"))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [SEQUENCE_FILES[kind]]


@pytest.mark.parametrize("option", ["--mask", "--consensus"])
def test_a_forgotten_input_costs_no_sequence(option, tmp_path):
    path = tmp_path / "genome.fa"
    path.write_text(fasta(x="ACGT"))
    for nothing in ("", "\n; a comment\n"):
        assert "genome.fa holds sequence" in failure(1, "arrays", option, path, stdin=nothing)
    assert [file.read_text() for file in tmp_path.iterdir()] == [fasta(x="ACGT")]

    output("arrays", option, path, stdin=fasta(y=dna(20) * 10))
    assert path.read_text().startswith(">y")
    output("arrays", option, path, "-")
    assert path.read_text() == ""
    output("arrays", option, path)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--raw-names"],
        ["--raw-names", "--no-header"],
        ["arrays", "--format=bed"],
        ["profile", "--format=bedgraph"],
        ["report"],
    ],
)
def test_an_earlier_result_is_replaced_whatever_its_names(arguments, tmp_path):
    path = tmp_path / "out"
    for name in ("@first", ">second", "third"):
        output(*arguments, "-o", path, stdin=fasta(**{name: dna(20) * 10}))
        assert name in path.read_text()


def test_two_outputs_never_share_a_file(tmp_path):
    assert "two outputs" in failure(1, "-o", tmp_path / "a", "--summary", tmp_path / "a", stdin=fasta(x="A"))


@pytest.fixture
def older(tmp_path):
    """An output file from an earlier run, which must stay as it is, and alone."""
    path = tmp_path / "out.tsv"
    path.write_text("older")
    yield path
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "older"


def test_bad_input_late_in_the_file_leaves_no_output(older):
    message = failure(
        1, "-o", older, "--summary", older.with_name("s.json"), stdin=MANY_RECORDS + ">bad\nMEEPQ\n"
    )
    assert "protein" in message
    assert "line 40002" in message


@pytest.mark.parametrize("command", COMMANDS)
def test_a_truncated_input_leaves_no_output(command, older):
    cut = gzip.compress(fasta(x=dna(50) * 100, y=dna(9000)).encode())[:-200].decode(errors="surrogateescape")
    assert "truncated" in failure(1, command, "-o", older, stdin=cut)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk(command, older):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    array = fasta(x=dna(200) * 10)
    assert "No space left" in failure(1, command, "-o", "/dev/full", stdin=array)
    assert "too large" in failure(1, command, "-o", older, stdin=array, preexec_fn=limit_file_size)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_output(number, older):
    with subprocess.Popen(
        [PROGRAM, "-t3", "-o", older],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdin.write(MANY_RECORDS.encode())
        process.stdin.flush()
        process.send_signal(number)
        assert process.wait(60) == -number


def test_a_closed_pipe_ends_the_run_quietly():
    result = subprocess.run(
        ["sh", "-c", '"$0" | head -n 1', PROGRAM],
        input=MANY_RECORDS,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (result.stdout[:5], result.stderr) == ("name\t", "")


def limit_memory(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20, mebibytes << 20))


@plain_build_only
@pytest.mark.parametrize("threads", [1, 4])
def test_too_little_memory_is_an_error_or_no_harm(threads):
    arguments = ("-q", "--backend=cpu", "-t", threads, "-p", "100k")
    text = fasta(x=dna(1000) * 120) + MANY_RECORDS
    expected = output(*arguments, stdin=text)
    results = [
        run(*arguments, stdin=text, preexec_fn=limit_memory(size)) for size in (4, 8, 12, 20, 40, 70, 400)
    ]
    for result in results:
        assert (result.returncode, result.stdout == expected, result.stderr.count("\n")) in {
            (0, True, 0),
            (1, False, 1),
        }
    assert {result.returncode for result in results} == {0, 1}


@plain_build_only
def test_an_endless_title_is_refused_at_once():
    script = '(printf ">"; yes | tr -d "\\n") | "$0" -t2'
    result = subprocess.run(
        ["sh", "-c", script, PROGRAM],
        capture_output=True,
        text=True,
        timeout=600,
        preexec_fn=limit_memory(300),
    )
    assert result.returncode == 1
    assert "title" in result.stderr


@plain_build_only
def test_a_record_of_more_than_four_billion_bases_streams_in_bounded_memory():
    block, blocks = b"ACGT" * (1 << 18), 4097
    length = blocks * len(block)
    command = [PROGRAM, "-q", "--backend=cpu", "-t2", "-p4", "--no-header"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=limit_memory(500)
    ) as process:
        process.stdin.write(b">huge\n")
        for _ in range(blocks):
            process.stdin.write(block)
        fields = process.communicate(dna(64).encode())[0].decode().split()
    assert fields[2:6] == [str(length + 64), str(length + 64), "0.5000", "4"]
    assert (fields[11], fields[16]) == (str(length), str(length))
