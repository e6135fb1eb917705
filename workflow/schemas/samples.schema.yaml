$schema: https://json-schema.org/draft/2020-12/schema
description: One row of the sample sheet; other columns are ignored
type: object
required: [sample, file]
properties:
  sample:
    description: The name of its result files
    type: string
    pattern: ^\w[\w.+-]*$
  file:
    description: FASTA, FASTQ or BAM, from the working directory
    type: string
    minLength: 1
