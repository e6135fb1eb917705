"""The workflow through Slurm."""

import os
import subprocess
from collections import Counter

import pytest
from program import ROOT
from project import assert_equals_one_run, configure, genome, index, snakemake


@pytest.mark.skipif("DNAPERIOD_SLURM_STATE" not in os.environ, reason="`make cluster-test` runs it")
def test_slurm_runs_each_job_with_its_resources(tmp_path):
    (tmp_path / "g.fa").write_text(genome())
    index(tmp_path / "g.fa")
    (tmp_path / "h.fa").write_text(genome(["a", "b"]))
    configure(tmp_path, "sample\tfile\ng\tg.fa\nh\th.fa\n", bases_per_job=11_000, mem_mb=1234, runtime=7)
    # This Slurm keeps no accounts, and the jobs take seconds.
    here = [
        "--slurm-no-account",
        "--slurm-status-command=squeue",
        "--slurm-init-seconds-before-status-checks=5",
    ]
    snakemake(tmp_path, "--profile", ROOT / "workflow/profiles/slurm", *here)

    assert_equals_one_run(tmp_path, "g", "g.fa")
    assert_equals_one_run(tmp_path, "h", "h.fa")
    jobs = subprocess.check_output(
        ["squeue", "--noheader", "--states=all", "--format=%T %c %m %l"], text=True
    )
    assert Counter(jobs.splitlines()) == {"COMPLETED 2 1234M 7:00": 4, "COMPLETED 1 500M 30:00": 4}
