"""The workflow on this machine, and MultiQC on what it writes."""

import csv
import gzip
import os
import re
import shutil
import subprocess
import sys

import pytest
from program import PROGRAM, ROOT, output
from project import assert_equals_one_run, configure, genome, index, snakemake


def bgzip(path):
    subprocess.run(["bgzip", path], check=True)
    return path.with_name(path.name + ".gz")


def test_samples_and_parts_give_the_bytes_of_one_run_and_multiqc_reads_them(tmp_path):
    (tmp_path / "my genome.fa").write_text(genome())
    index(tmp_path / "my genome.fa")
    (tmp_path / "-reads.fq.gz").write_bytes(gzip.compress(f"@r\n{'TTAGGG' * 50}\n+\n{'I' * 300}\n".encode()))
    (tmp_path / "empty.fa").touch()
    samples = {"001": "my genome.fa", "NA": "-reads.fq.gz", "s.fa": "empty.fa", "s.fq": "empty.fa"}
    rows = "".join(f'{name} ,"{file}",\r\n' for name, file in samples.items())
    sheet = f"\ufeffSample,file,note\r\n{rows},,\r\n"
    configure(tmp_path, sheet, bases_per_job=1, periods={"window": "1.5k", "step": 700})
    snakemake(tmp_path, "--cores", "2", "all", "multiqc")

    assert len(list((tmp_path / "results/plans/001").glob("*.bed"))) == 12
    for name, file in samples.items():
        assert_equals_one_run(tmp_path, name, file, "-w", "1500", "-s", "700")
    assert "dnaperiod_table" in (tmp_path / "results/multiqc_report.html").read_text()

    [documented] = re.findall(r"^multiqc .*", (ROOT / "docs/pipelines.md").read_text(), re.MULTILINE)
    command = [*documented.split(), "--no-version-check", "--strict", "--no-report"]
    subprocess.run(command, cwd=tmp_path / "results", check=True)
    [data] = (tmp_path / "results/multiqc_data").glob("multiqc_dnaperiod*.txt")
    read = {row["Sample"]: row for row in csv.DictReader(data.read_text().splitlines(), delimiter="\t")}
    assert read.keys() == samples.keys()
    assert (float(read["NA"]["period"]), float(read["NA"]["bases"])) == (6, 300)


def test_arrays_masks_and_annotations_are_those_of_the_command(tmp_path):
    path = ROOT / "test_data/genome.fa"
    settings = {"arrays": {"min_length": "1k"}, "mask": {"hard": True}, "annotate": {"reads": False}}
    configure(tmp_path, f"sample\tfile\ng.1\t{path}\n", analyses=list(settings), **settings)
    snakemake(tmp_path, "--cores", "2", "all", "multiqc")

    results = tmp_path / "results"
    assert not (results / "g.1.periods.tsv").exists()
    assert (results / "g.1.arrays.tsv").read_text() == output("arrays", "--min-length", 1000, path)
    masked = output("arrays", "--hard", "--mask", "-", "-o", "/dev/null", path)
    assert gzip.decompress((results / "g.1.masked.fa.gz").read_bytes()).decode() == masked
    output("annotate", "--name", "g.1", "-o", tmp_path / "one", path)
    for file in (tmp_path / "one").iterdir():
        assert (results / "g.1.annotation" / file.name).read_bytes() == file.read_bytes()
    assert "dnaperiod_annotate" in (results / "multiqc_report.html").read_text()


def test_a_note_may_have_several_lines(tmp_path):
    (tmp_path / "x").touch()
    configure(tmp_path, 'sample,file,note\na,x,"liver,\nkept cold, too"\nb,x,5" disk\n')
    assert "results/b.periods.tsv" in snakemake(tmp_path, "--dry-run")


def test_only_the_failed_part_runs_again(tmp_path):
    (tmp_path / "g.fa").write_text(genome())
    index(bgzip(tmp_path / "g.fa"))
    program = tmp_path / "flaky"
    program.write_text(
        '#!/bin/sh\necho "$*" >> calls\n'
        'case "$*" in */2.bed*) test -e mended || exit 1;; esac\n'
        f'exec "{PROGRAM}" "$@"\n'
    )
    program.chmod(0o755)
    configure(tmp_path, "sample\tfile\ng\tg.fa.gz\n", program=str(program), bases_per_job=11_000)
    snakemake(tmp_path, "--cores", "2", "--keep-going", succeeds=False)
    assert not (tmp_path / "results/g.periods.tsv").exists()
    assert len((tmp_path / "calls").read_text().splitlines()) == 3

    (tmp_path / "calls").unlink()
    (tmp_path / "mended").touch()
    snakemake(tmp_path, "--cores", "2")
    [call] = (tmp_path / "calls").read_text().splitlines()
    assert "/2.bed" in call
    assert_equals_one_run(tmp_path, "g", "g.fa.gz")

    assert "Nothing to be done" in snakemake(tmp_path, "--dry-run", "--config", "gpu=True")
    configure(
        tmp_path, "sample\tfile\ng\tg.fa.gz\n", bases_per_job=11_000, gpu=True, periods={"max_period": 99}
    )
    planned = snakemake(tmp_path, "--dry-run", "--printshellcmds")
    assert "gpu=1" in planned and "--backend cuda" in planned and "--max-period=99" in planned


def test_the_shipped_settings_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "config", tmp_path / "config")
    (tmp_path / "test_data").symlink_to(ROOT / "test_data")
    monkeypatch.setenv("PATH", os.path.dirname(PROGRAM), prepend=os.pathsep)
    snakemake(tmp_path, "--cores", "2")
    assert_equals_one_run(tmp_path, "demo", "test_data/sample.fa")


@pytest.mark.parametrize(
    ("sheet", "config", "cause"),
    [
        ("sample\tfile\na\tx\na\ty\n", {}, "listed twice"),
        ("a\tx\nb\ty\n", {}, "needs the columns"),
        ("sample\tfile\na/b\tx\n", {}, "'a/b' does not match"),
        ("sample\tfile\na\tx\n", {"periods": {"windows": 5}}, "'windows' was unexpected"),
        ("sample\tfile\na\tx\n", {"mask": {"min_lenght": 5}}, "'min_lenght' does not match"),
        ('sample,file,note\n\na,x,"liver\nb,y\n', {}, "line 3: a quote is not closed"),
        ('sample,file,note\na,x,"liver\nb,y,"lung"\n', {}, "line 2: a quote is not closed"),
        ('sample,file,note\na,x,"liver\nb,y,lung"\n', {}, "line 2: a quote is not closed"),
        ("sample\tfile\na\tx\n".encode("utf-16"), {}, "it is UTF-16"),
        ("sample;file\r\na;été\r\n".encode("cp1252"), {}, "line 2: it is not UTF-8"),
        ("", {"samples": "gone.tsv"}, "gone.tsv: No such file"),
    ],
)
def test_bad_settings_are_refused(tmp_path, sheet, config, cause):
    configure(tmp_path, sheet, **config)
    printed = snakemake(tmp_path, "--dry-run", succeeds=False)
    assert cause in printed and "Traceback" not in printed


@pytest.mark.parametrize(
    ("text", "scatters"),
    [
        (genome().replace("\n", "\r\n"), True),
        (genome(width=10_000).rstrip(), True),
        (genome().replace("\n>", "\n\n>") + "\n", True),
        (genome(["a", "b", "a", "c"]), False),
        (genome(["a", "b", "a"]), False),
        (genome(["a", "#b", '"c"']), False),
        (genome(["a", "b"]) + ">\nACGT\n", False),
        # Whether these are indexed depends on the version of samtools.
        (">e\n" + genome(), None),
        (genome(["a"]) + ">e\n>f\n\n" + genome(["b"]), None),
        (genome() + ">e\n", None),
        (genome().replace(">", "> "), None),
    ],
    ids=range(11),
)
def test_a_plan_gives_the_rows_of_one_run_or_no_parts(tmp_path, text, scatters):
    path = tmp_path / "g.fa"
    path.write_bytes(text.encode())
    subprocess.run(["samtools", "faidx", path], check=scatters is not None)
    beds = plan(path)
    assert scatters in (None, bool(beds))
    if beds:
        assert "".join(output("--no-header", "-R", bed, path) for bed in beds) == output("--no-header", path)


def test_a_stale_index_or_plain_gzip_makes_no_parts(tmp_path):
    path = tmp_path / "g.fa"
    path.write_text(genome())
    index(path)
    path.write_text(genome() + genome(["added"]))
    assert not plan(path)
    path.write_bytes(gzip.compress(genome().encode()))
    assert not plan(path)


def plan(path):
    subprocess.run([sys.executable, ROOT / "workflow/scripts/plan.py", "1", path.parent, path], check=True)
    return sorted(path.parent.glob("*.bed"), key=lambda bed: int(bed.stem))
