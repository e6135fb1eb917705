"""The Nextflow modules' shell scripts by themselves, with values in place of Groovy's expressions."""

import gzip
import json
import os
import re
import subprocess
import textwrap

import pytest
import yaml
from program import PROGRAM, ROOT, output

MODULES = ROOT / "nextflow/modules/dnaperiod"
SOURCES = {path.parent.name: path.read_text() for path in sorted(MODULES.glob("*/main.nf"))}
FASTA = MODULES / "periods/tests/telomere.fa"
VERSION = output("--version").split()[1]


def shell(script, folder):
    path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
    return subprocess.check_output(
        ["bash", "-ue", "-c", script], cwd=folder, env={**os.environ, "PATH": path}, text=True
    )


def run_block(name, label, folder, **values):
    """An optional part is on unless `values` has it."""
    values = {"prefix": "test", "task.cpus": "2", "task.process": "P", "backend": "auto", "args": ""} | values
    values["sequences"] = str(FASTA)
    head, block = re.search(rf'{label}:(.*?)"""\n(.*?)"""', SOURCES[name], re.DOTALL).groups()

    def filled(text):
        return re.sub(r"\\(.)|\$\{(.*?)\}", lambda found: found[1] or values[found[2]], text)

    for variable, text in re.findall(r'def (\w+) = \w+ \? "(.*)" : ', head):
        if variable not in values:
            values[variable] = filled(text)
    shell(filled(textwrap.dedent(block)), folder)
    patterns = re.findall(r'path[( ]"(.*?)"\)?, emit', SOURCES[name])
    assert {len(list(folder.glob(pattern))) for pattern in patterns} == {1}


@pytest.mark.parametrize(("regions", "args"), [("", ""), ("--regions-file part.bed", "--window 90")])
def test_periods(tmp_path, regions, args):
    (tmp_path / "part.bed").write_text("telomere\t10\t200\n")
    run_block("periods", "script", tmp_path, regions=regions, args=args)
    expected = output(*regions.split(), *args.split(), FASTA, cwd=tmp_path)
    assert (tmp_path / "test.periods.tsv").read_text() == expected
    assert json.loads((tmp_path / "test_mqc.json").read_text())["data"]["test"]["period"] == 6
    assert yaml.safe_load((tmp_path / "versions.yml").read_text()) == {"P": {"dnaperiod": VERSION}}


def test_arrays(tmp_path):
    run_block("arrays", "script", tmp_path, args="--hard")
    assert (tmp_path / "test.arrays.tsv").read_text() == output("arrays", FASTA)
    assert b"N" * 50 in gzip.decompress((tmp_path / "test.masked.fa.gz").read_bytes())


def test_annotate(tmp_path):
    (tmp_path / "known.fa").write_text(">vertebrate\nTTAGGG\n")
    run_block("annotate", "script", tmp_path, library="known.fa")
    assert "fam1\tvertebrate\t6\t" in (tmp_path / "test.annotation/families.tsv").read_text()


@pytest.mark.parametrize("name", SOURCES)
def test_stub(name, tmp_path):
    run_block(name, "stub", tmp_path)


@pytest.mark.parametrize("name", SOURCES)
def test_the_files_beside_it_agree_with_it(name, tmp_path):
    source, meta = SOURCES[name], yaml.safe_load((MODULES / name / "meta.yml").read_text())
    assert list(meta["output"]) == re.findall(r"emit: (\w+)", source)
    [command] = re.findall(r'eval\("(.*)"\), emit: versions_dnaperiod, topic: versions', source)
    assert shell(command, tmp_path) == VERSION + "\n"
    assert command in meta["topics"]["versions"][0][2]
    assert yaml.safe_load((MODULES / name / "environment.yml").read_text())["dependencies"] == [
        f"dnaperiod={VERSION}"
    ]
    [image] = re.findall(r"-t (\S+)", (ROOT / "packaging/Dockerfile").read_text())
    assert image.endswith(VERSION) and f"task.accelerator ? '{image}-cuda' : '{image}'" in source
