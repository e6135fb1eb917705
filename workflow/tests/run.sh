#!/usr/bin/env bash
# Tests the pipelines with the current Snakemake, MultiQC and TRAL; with --cluster, through Slurm.
# Usage: run.sh [--cluster] [PYTEST_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/require.sh samtools tabix
tools=$(scripts/python-tools.sh pipelines --no-compile snakemake snakemake-executor-plugin-slurm multiqc tral pytest)
export PATH=$tools:$PATH
unset PYTHONDONTWRITEBYTECODE  # Snakemake starts anew for each job, and would compile itself each time
if [[ ${1:-} == --cluster ]]; then
  scripts/require.sh slurm-wlm munge iproute2
  workflow/tests/with-slurm.sh pytest -q -rs tests/workflow/test_cluster.py "${@:2}"
else
  pytest -q -rs tests/workflow "$@"
fi
