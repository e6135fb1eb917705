"""BAM and CRAM as the input of the commands that read sequence."""

import gzip
import http.server
import threading

import pytest
from alignments import record, samtools, write_alignments
from program import dna, failure, fasta, mutated, output, run

GENOME = {"chr4": dna(500) + "TTAGGG" * 60 + dna(500, 1)}
READS = {f"r{i}": mutated(GENOME["chr4"], 0.02, i) for i in range(3)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_alignments(tmp_path, GENOME, [record(name, letters, "1360M") for name, letters in READS.items()])
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "command", ["periods", "histogram", "arrays", "monomers", "units", "profile", "spectrum"]
)
def test_cram_gives_the_rows_of_its_reads(folder, command):
    assert output(command, "--reference", "ref.fa", "reads.cram") == output(command, stdin=fasta(**READS))


def test_the_other_commands_take_cram(folder):
    trf = ["2", "7", "7", "80", "10", "50", "500", "-h", "-ngs", "--reference", "ref.fa"]
    assert output("trf", "reads.cram", *trf) == output("trf", "-", *trf, stdin=fasta(**READS)) != ""
    assert '"r2"' in output("report", "--reference", "ref.fa", "reads.cram")
    output("annotate", "--reference", "ref.fa", "reads.cram", "-o", "out")
    assert "fam1\tNA\t6\t3\t" in (folder / "out/families.tsv").read_text()


@pytest.mark.parametrize("option", ["no_ref=1", "embed_ref=1"])
def test_cram_that_needs_no_reference(folder, option):
    samtools(folder, "view", "-O", f"cram,{option}", "-T", "ref.fa", "-o", "own.cram", "reads.bam")
    assert output("own.cram") == output("reads.bam")


def test_a_wrong_reference_or_a_cut_file_is_one_line(folder):
    for name, letters in {"other.fa": dna(1360, 7), "short.fa": dna(99)}.items():
        (folder / name).write_text(fasta(chr4=letters))
        samtools(folder, "faidx", name)
        assert f"{name} is not" in failure(1, "--reference", name, "reads.cram")
    for cut in (38, 60):
        (folder / "cut.cram").write_bytes((folder / "reads.cram").read_bytes()[:-cut])
        assert "truncated" in failure(1, "--reference", "ref.fa", "cut.cram")


def test_a_reference_is_never_looked_for(folder):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        header = samtools(folder, "view", "-H", "reads.cram").replace(str(folder).encode(), address.encode())
        assert address.encode() in header
        (folder / "header.sam").write_bytes(header)
        (folder / "far.cram").write_bytes(samtools(folder, "reheader", "header.sam", "reads.cram"))
        (folder / "other.fa").write_text(fasta(chr5="ACGT"))
        samtools(folder, "faidx", "other.fa")
        samtools(folder, "index", "far.cram")
        environment = {"REF_PATH": f"{address}/%s", "REF_CACHE": str(folder / "cache/%s"), "no_proxy": "*"}
        for command in (["periods"], ["periods", "--reference", "other.fa"], ["loci", "-r", "chr4:501-860"]):
            for file in ("far.cram", "reads.cram"):
                assert "reference" in failure(1, *command, file, env=environment)
        assert "URLs are not fetched" in failure(1, "--reference", f"{address}/ref.fa", "far.cram")
        server.shutdown()
    assert asked == []


def test_bam_that_was_joined_or_compressed_again(folder):
    bam, rows = (folder / "reads.bam").read_bytes(), output("--no-header", "reads.bam")
    (folder / "joined.bam").write_bytes(bam + bam)
    assert output("--no-header", "joined.bam") == rows * 2
    (folder / "again.bam.gz").write_bytes(gzip.compress(bam))
    assert "compressed again" in failure(1, "again.bam.gz")
    (folder / "plain.bam").write_bytes(gzip.compress(gzip.decompress(bam)))
    assert output("--no-header", "plain.bam") == rows


def test_bam_that_lacks_bases(folder):
    (folder / "equal.bam").write_bytes(samtools(folder, "calmd", "-eb", "reads.bam", "ref.fa"))
    assert "read 'r0' has '='" in failure(1, "equal.bam")
    write_alignments(folder, GENOME, [record("a", "*", "1360M")])
    result = run("reads.bam")
    assert result.returncode == 0 and "no sequence ('*') is stored for 1 read" in result.stderr


def test_regions_of_an_aligned_file_name_reads(folder):
    assert "a region names a read" in failure(1, "-r", "chr4", "reads.bam")
