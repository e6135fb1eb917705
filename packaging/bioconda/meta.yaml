package:
  name: dnaperiod
  version: 0.1.0

# A channel wants the url and sha256 of a released tarball here.
source:
  path: ../..

build:
  number: 0
  skip: true  # [not linux]
  run_exports:
    - {{ pin_subpackage("dnaperiod", max_pin="x") }}

requirements:
  build:
    - {{ compiler("c") }}
    - {{ compiler("cxx") }}
    - {{ stdlib("c") }}
    - cmake >=3.22
    - gawk
    - help2man
    - make
    - pkg-config
  host:
    - cli11
    - fmt
    - htslib >=1.13
    - isa-l >=2.30
    - libdeflate
    - libhwy
    - nlohmann_json
    - spdlog
    - zlib

test:
  source_files:
    - test_data/sample.fa
  commands:
    - dnaperiod info
    - dnaperiod test_data/sample.fa
    - test -f "$PREFIX/lib/libdnaperiod.so"
    - test -f "$PREFIX/share/man/man1/dnaperiod.1.gz"

about:
  license: MIT
  license_family: MIT
  license_file: LICENSE
  summary: Finds the distance at which DNA repeats itself, how strongly, and where
