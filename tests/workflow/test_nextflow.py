"""The Nextflow module's shell scripts by themselves, with values in place of Groovy's expressions."""

import json
import os
import re
import subprocess
import textwrap

import pytest
import yaml
from program import PROGRAM, ROOT, output

MODULE = ROOT / "nextflow/modules/dnaperiod/periods"
SOURCE = (MODULE / "main.nf").read_text()
OUTPUTS = {name: pattern for pattern, name in re.findall(r'path[( ]"(.*?)"\)?, emit: (\w+)', SOURCE)}
VERSION = output("--version").split()[1]


def run_block(label, folder, **values):
    values |= {"prefix": "test", "task.cpus": "2", "task.process": "P"}
    block = re.search(rf'{label}:.*?"""\n(.*?)"""', SOURCE, re.DOTALL)[1]
    script = re.sub(r"\\(.)|\$\{(.*?)\}", lambda found: found[1] or values[found[2]], textwrap.dedent(block))
    path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
    subprocess.run(["bash", "-ue", "-c", script], cwd=folder, env={**os.environ, "PATH": path}, check=True)
    assert [len(list(folder.glob(pattern))) for pattern in OUTPUTS.values()] == [1, 1, 1, 1]
    assert yaml.safe_load((folder / "versions.yml").read_text()) == {"P": {"dnaperiod": VERSION}}


@pytest.mark.parametrize(("regions", "args"), [("", ""), ("--regions-file part.bed", "--window 90")])
def test_script(tmp_path, regions, args):
    fasta = MODULE / "tests/telomere.fa"
    (tmp_path / "part.bed").write_text("telomere\t10\t200\n")
    run_block("script", tmp_path, sequences=str(fasta), regions=regions, args=args, backend="cpu")
    expected = output(*regions.split(), *args.split(), fasta, cwd=tmp_path)
    assert (tmp_path / "test.periods.tsv").read_text() == expected
    assert json.loads((tmp_path / "test_mqc.json").read_text())["data"]["test"]["period"] == 6


def test_stub(tmp_path):
    run_block("stub", tmp_path)


def test_the_files_beside_it_agree_with_it():
    assert yaml.safe_load((MODULE / "meta.yml").read_text())["output"].keys() == OUTPUTS.keys()
    assert yaml.safe_load((MODULE / "environment.yml").read_text())["dependencies"] == [
        f"dnaperiod={VERSION}"
    ]
    assert f"container 'dnaperiod:{VERSION}'" in SOURCE
