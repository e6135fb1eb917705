#!/usr/bin/env bash
# Builds the program of a commit under FOLDER, unless it is there, and prints its path.
# Usage: build-commit.sh COMMIT FOLDER [CMAKE_FLAG...]
set -euo pipefail
commit=$(git rev-parse --verify "$1^{commit}")
tree=$2/$commit

mkdir -p "$tree"
git archive "$commit" | tar -x -C "$tree"
cmake -S "$tree" -B "$tree/build" --log-level=NOTICE "${@:3}" >&2
cmake --build "$tree/build" --parallel "$(nproc)" --target dnaperiod >&2
echo "$tree/build/dnaperiod"
