#!/usr/bin/env bash
# Runs every test that needs a GPU, then the kernels' tests under compute-sanitizer. A missing GPU is a failure.
# Usage: gpu-test.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."
export DNAPERIOD_REQUIRE_GPU=1 DNAPERIOD=$build/dnaperiod

for program in "$build"/*_tests; do
  "$program" --gtest_filter='*cuda*:*Cuda*' --gtest_brief=1
done
"${PYTEST:-pytest-3}" -q -k cuda --ignore={tests/python,tests/workflow,tests/docs,tests/report/web} tests

# The sanitizers slow a kernel down many times, so they leave out the largest cases.
for tool in memcheck racecheck initcheck synccheck; do
  for program in "$build"/{arrays,counts,periods,profile,series}_tests; do
    compute-sanitizer --tool $tool --error-exitcode 1 "$program" --gtest_filter='*cuda*:Screen.Cuda*:GpuEngine.Cuda*-*LongReach*:*FarAway*' --gtest_brief=1
  done
done
