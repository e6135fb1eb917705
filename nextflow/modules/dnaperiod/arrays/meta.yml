name: dnaperiod_arrays
description: Finds every tandem array, and masks them if asked
keywords:
  - tandem repeat
  - satellite
  - masking
tools:
  - dnaperiod:
      description: Finds the periods and tandem repeats of DNA
      doi: no DOI available
      licence: ["MIT"]
      identifier: ""
input:
  - - meta:
        type: map
        description: Groovy map of sample information, such as [ id:'sample1' ]
    - sequences:
        type: file
        description: FASTA, FASTQ or BAM; plain, gzip or BGZF
        pattern: "*.{fa,fasta,fna,fq,fastq,bam}{,.gz}"
        ontologies: []
  - mask:
      type: boolean
      description: Whether to write the masked sequence
output:
  tsv:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.arrays.tsv":
          type: file
          description: One row for each array
          pattern: "*.arrays.tsv"
          ontologies: []
  masked:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.masked.fa.gz":
          type: file
          description: The sequence, with its arrays masked
          pattern: "*.masked.fa.gz"
          ontologies: []
  versions_dnaperiod:
    - - ${task.process}:
          type: string
          description: The process
      - dnaperiod:
          type: string
          description: The tool
      - dnaperiod --version | sed 's/^dnaperiod //':
          type: eval
          description: The command that prints its version
topics:
  versions:
    - - ${task.process}:
          type: string
          description: The process
      - dnaperiod:
          type: string
          description: The tool
      - dnaperiod --version | sed 's/^dnaperiod //':
          type: eval
          description: The command that prints its version
authors:
  - The dnaperiod authors
maintainers:
  - The dnaperiod authors
