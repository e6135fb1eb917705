#!/usr/bin/env bash
# Builds the conda package against conda-forge, installs it and runs it.
set -euo pipefail
scripts/require.sh libhts-dev git
folder=$PWD/build/conda
forge=(--override-channels --channel conda-forge)
[[ -d $folder/tools ]] || micromamba create --yes --quiet --prefix "$folder/tools" "${forge[@]}" conda-build

# The recipe copies the whole checkout, so it gets one with no build in it.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/source"
for recipe in htslib-stand-in bioconda; do
  HTSLIB_VERSION=$(pkg-config --modversion htslib) "$folder/tools/bin/conda-build" "${forge[@]}" --no-anaconda-upload \
    --croot "$scratch/channel" "$scratch/source/packaging/$recipe"
done
micromamba create --yes --quiet --prefix "$scratch/user" --channel "$scratch/channel" "${forge[@]}" dnaperiod
make
"$scratch/user/bin/dnaperiod" arrays test_data/genome.fa | cmp - <(build/dnaperiod arrays test_data/genome.fa)
