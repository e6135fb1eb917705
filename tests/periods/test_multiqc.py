"""--multiqc. tests/workflow gives its files to MultiQC itself."""

import json

import pytest
from program import dna, failure, fasta, output


def test_the_row_agrees_with_the_summary(tmp_path):
    records = fasta(a=dna(171) * 30, b="TTAGGG" * 100, c=dna(4270, 1))
    output("--multiqc", tmp_path / 'r"é_mqc.json', "--summary", tmp_path / "s.json", stdin=records)
    summary = json.loads((tmp_path / "s.json").read_bytes())
    section = json.loads((tmp_path / 'r"é_mqc.json').read_bytes())
    row = section["data"]['r"é']
    assert list(row) == list(section["headers"])
    assert (row.pop("period"), row.pop("monomer"), row["periodic_base_fraction"]) == (171, 171, 0.573)
    assert row.items() <= summary.items()


@pytest.mark.parametrize("name", ["a.json", "_mqc.json", "-"])
def test_a_name_that_multiqc_would_not_find_is_refused(name, tmp_path):
    assert "SAMPLE_mqc.json" in failure(2, "--multiqc", name, cwd=tmp_path)


def test_a_failed_run_leaves_no_file(tmp_path):
    failure(1, "--multiqc", tmp_path / "a_mqc.json", stdin=">a\nACGTE\n")
    assert not list(tmp_path.iterdir())
