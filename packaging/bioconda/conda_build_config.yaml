# Bioconda's own settings have these too. conda takes square brackets at a line's end for a selector.
c_compiler:
  - gcc
cxx_compiler:
  - gxx
c_stdlib:
  - sysroot
c_stdlib_version:
  - "2.17"
