#!/usr/bin/env bash
# Checks the format and lint of the named files, or of all. With --fix-format it formats them instead.
set -euo pipefail
cd "$(dirname "$0")/.."

fix=false
if [[ ${1:-} == --fix-format ]]; then
  fix=true
  shift
fi
files=("$@")
((${#files[@]} > 0)) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

# on PATTERN COMMAND...: runs the command on the files whose names match, if there are any.
on() {
  printf '%s\n' "${files[@]}" | { grep -E "$1" || true; } | xargs --no-run-if-empty --delimiter='\n' "${@:2}"
}

# Each release of these formats a little differently, so the versions are fixed.
tools=$(scripts/python-tools.sh lint clang-format==14.0.6 ruff==0.8.4 mypy==1.14.1 \
  nanobind==2.9.2 numpy==2.2.1 pandas-stubs==2.2.3.241126)
c_family='\.(c|h|cpp|hpp|cu|cuh)$'
if $fix; then
  on "$c_family" "$tools/clang-format" -i
  on '\.pyi?$' "$tools/ruff" format
  exit
fi

scripts/require.sh clang-tidy clang-tidy-19 shellcheck python3-dev
on "$c_family" "$tools/clang-format" --dry-run --Werror
on '\.pyi?$' "$tools/ruff" format --check
on '\.pyi?$' "$tools/ruff" check
on '^(bench|scripts|test_data|packaging|workflow|docs|python)/.*\.pyi?$' env MYPYPATH=bench:python "$tools/mypy"
on '(\.sh|\.bash|^\.ci/run)$' shellcheck

cmake -S . -B build/lint --log-level=NOTICE -DDNAPERIOD_TESTS=ON -DDNAPERIOD_BENCH=ON \
  -DDNAPERIOD_PYTHON=ON -DPython_EXECUTABLE="$tools/python"
on '\.(c|cpp|cu)$' scripts/tidy.py build/lint
