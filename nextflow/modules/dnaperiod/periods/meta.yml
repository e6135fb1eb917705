name: dnaperiod_periods
description: Finds the period, monomer and repeat statistics of each record, window or interval
keywords:
  - tandem repeat
  - satellite
  - periodicity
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
  - - meta2:
        type: map
        description: Groovy map of sample information, such as [ id:'sample1' ]
    - bed:
        type: file
        description: The regions to analyse; [] for all records
        pattern: "*.bed{,.gz}"
        ontologies: []
output:
  tsv:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.periods.tsv":
          type: file
          description: One row for each region
          pattern: "*.periods.tsv"
          ontologies: []
  summary:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.summary.json":
          type: file
          description: Totals, and the commonest periods
          pattern: "*.summary.json"
          ontologies: []
  multiqc:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*_mqc.json":
          type: file
          description: A summary in MultiQC's custom-content form
          pattern: "*_mqc.json"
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
  versions:
    - versions.yml:
        type: file
        description: The version, for pipelines that do not read the topic
        pattern: "versions.yml"
        ontologies: []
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
