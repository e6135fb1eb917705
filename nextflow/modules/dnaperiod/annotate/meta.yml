name: dnaperiod_annotate
description: Finds an assembly's satellite families, telomeres and likely centromeres
keywords:
  - tandem repeat
  - satellite
  - telomere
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
    - library:
        type: file
        description: Known monomers, which name the families; [] for none
        pattern: "*.{fa,fasta,fna}{,.gz}"
        ontologies: []
output:
  annotation:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.annotation":
          type: directory
          description: All tables and the report
          pattern: "*.annotation"
  families:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.annotation/families.fa":
          type: file
          description: Each family's consensus
          pattern: "*.annotation/families.fa"
          ontologies: []
  multiqc:
    - - meta:
          type: map
          description: Groovy map of sample information, such as [ id:'sample1' ]
      - "*.annotation/*_mqc.json":
          type: file
          description: A summary in MultiQC's custom-content form
          pattern: "*.annotation/*_mqc.json"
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
