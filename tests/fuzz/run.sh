#!/usr/bin/env bash
# Builds the fuzz targets and runs them one after another.
# Usage: run.sh [SECONDS_PER_TARGET [TARGET...]]
# The corpus, and any input that fails, stay in build/fuzz, or in FUZZ_BUILD if that is set.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=${FUZZ_BUILD:-$root/build/fuzz}
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(fasta fastq bed regions numbers track)

seed() {
  case $1 in
    fasta) printf '; note\n>one title\nACGTNacgtu\r\n 11 RYKM-*\n\n>\n>three\nAC' ;;
    fastq) printf '@one title\nACGTN\n+one title\n@III+\n@two\r\nAC\r\nGT\r\n+\r\n@I\r\n+I\r\n@\n\n+\n\n' ;;
    bed) printf 'track name=x\nchrom\tstart\tend\nchr1\t0\t1e+05\tx\r\n# note\n"chr2" 1,000 2k' ;;
    regions) printf '{HLA:01}:1,000-1.5M' ;;
    numbers) printf '1,234.5kb' ;;
    track) printf 'track name=x\n#chrom\tstart\tend\tdepth\nchr1\t0\t10\t1.5\nchr1\t10\t20\tNA\r\nchr1\t30\t35\t-2e3\n"2"\t5\t6\t7' ;;
  esac
}

cmake -S "$root" -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DDNAPERIOD_FUZZ=ON \
  -DDNAPERIOD_SANITIZE=address,undefined -DDNAPERIOD_CUDA=OFF -DDNAPERIOD_TESTS=OFF \
  -DCMAKE_BUILD_TYPE=RelWithDebInfo
cmake --build "$build" --target "${targets[@]/#/fuzz_}"

for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  mkdir -p "$corpus"
  seed "$target" >"$corpus/seed"
  seed "$target" | gzip -n >"$corpus/seed.gz"
  "$build/fuzz_$target" -max_total_time="$seconds" -max_len=2048 -timeout=20 -print_final_stats=1 \
    -artifact_prefix="$build/$target-" "$corpus"
done
