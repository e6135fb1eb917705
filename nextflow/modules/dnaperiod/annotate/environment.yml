# dnaperiod is in no public channel: build packaging/bioconda, which puts it in `local`.
channels:
  - local
  - conda-forge
  - bioconda
dependencies:
  - dnaperiod=0.1.0
