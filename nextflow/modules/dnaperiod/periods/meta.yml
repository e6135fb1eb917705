name: dnaperiod_periods
description: Finds the period, monomer and repeat statistics of each record, window or interval
keywords:
  - tandem repeat
  - satellite
  - periodicity
tools:
  - dnaperiod:
      description: Finds the distance at which DNA repeats itself, how strongly, and where
      licence: ["MIT"]
input:
  - - meta:
        type: map
        description: Groovy map of sample information, such as [ id:'sample1' ]
    - sequences:
        type: file
        description: FASTA, FASTQ or BAM; plain, gzip or BGZF
        pattern: "*.{fa,fasta,fna,fq,fastq,bam}{,.gz}"
  - - meta2:
        type: map
        description: Groovy map of sample information, such as [ id:'sample1' ]
    - bed:
        type: file
        description: The regions to analyse; [] for all records
        pattern: "*.bed{,.gz}"
output:
  tsv:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.periods.tsv":
          type: file
          description: One row for each region
          pattern: "*.periods.tsv"
  summary:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.summary.json":
          type: file
          description: Totals, and the commonest periods
          pattern: "*.summary.json"
  multiqc:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*_mqc.json":
          type: file
          description: A summary in MultiQC's custom-content form
          pattern: "*_mqc.json"
  versions:
    - versions.yml:
        type: file
        description: The version of dnaperiod
        pattern: "versions.yml"
