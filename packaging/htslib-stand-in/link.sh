#!/usr/bin/env bash
# htslib is on Bioconda, not on conda-forge. This puts the system's into a conda prefix, for tests of the build.
# Usage: link.sh PREFIX
set -euo pipefail
prefix=$1
system() { env -u PKG_CONFIG_PATH -u PKG_CONFIG_LIBDIR /usr/bin/pkg-config "$@" htslib; }

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
cp -r "$(system --variable=includedir)/htslib" "$prefix/include/"
cp -P "$(system --variable=libdir)"/libhts.so* "$prefix/lib/"
# Its own libraries stay the system's, which conda's linker does not look at.
printf 'Name: htslib\nDescription: A stand-in\nVersion: %s\nLibs: -lhts -Wl,--allow-shlib-undefined\n' \
  "$(system --modversion)" >"$prefix/lib/pkgconfig/htslib.pc"
