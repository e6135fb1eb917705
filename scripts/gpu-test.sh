#!/usr/bin/env bash
# Runs every test that needs a GPU, then the kernels' tests under compute-sanitizer. A missing GPU is a failure.
# Usage: [JOBS=4] gpu-test.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/.."
export DNAPERIOD_REQUIRE_GPU=1 DNAPERIOD=$build/dnaperiod

for program in "$build"/*_tests; do
  "$program" --gtest_filter='*cuda*:*Cuda*' --gtest_brief=1
done
"${PYTEST:-pytest-3}" -q -k cuda --ignore={tests/python,tests/workflow,tests/docs,tests/report/web} tests

# The sanitizers slow a kernel down many times, so they leave out the largest cases, and run side by side.
for program in "$build"/{arrays,counts,periods,profile,series}_tests; do
  for tool in racecheck memcheck initcheck synccheck; do
    printf '%s\0' --tool $tool "$program"
  done
done | xargs -0 -n 3 -P "${JOBS:-4}" -t env GTEST_BRIEF=1 \
  GTEST_FILTER='*cuda*:Screen.Cuda*:GpuEngine.Cuda*-*LongReach*:*FarAway*' compute-sanitizer --error-exitcode 1
