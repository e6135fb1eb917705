#!/usr/bin/env bash
# Installs those of the named Debian or Ubuntu packages that are missing.
# On other systems, or with DNAPERIOD_NO_INSTALL set, it leaves that to you.
set -euo pipefail

if [[ -n ${DNAPERIOD_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then
  exit 0
fi

missing=()
for package in "$@"; do
  # shellcheck disable=SC2016  # the braces are dpkg-query's
  if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
    missing+=("$package")
  fi
done
((${#missing[@]} > 0)) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
# One that this release lacks, as Ubuntu 22.04 may lack Highway, can come from elsewhere: see docs/install.md.
offered=()
for package in "${missing[@]}"; do
  if [[ $(apt-cache show "$package" 2>/dev/null) ]]; then
    offered+=("$package")
  else
    echo "apt has no $package" >&2
  fi
done
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
