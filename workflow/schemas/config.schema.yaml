$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of the dnaperiod workflow
type: object
additionalProperties: false
required: [samples]
properties:
  samples:
    description: The sample sheet
    type: string
  program:
    description: The dnaperiod program, by name or by path
    type: string
    default: dnaperiod
  analyses:
    description: What a run with no target makes of each sample
    type: array
    items: {enum: [periods, arrays, mask, annotate]}
    minItems: 1
    default: [periods]
  periods:
    description: Options of `dnaperiod periods`, with _ for -; lengths may be typed as 10k or 1.5M
    type: object
    additionalProperties: false
    default: {}
    properties:
      max_period: {type: [integer, string]}
      min_period: {type: [integer, string]}
      window: {type: [integer, string]}
      step: {type: [integer, string]}
      method: {enum: [robust, classic]}
      min_identity: {type: [number, string]}
  arrays:
    description: Options of `dnaperiod arrays`
    type: object
    additionalProperties: false
    default: {}
    patternProperties: &filters
      ^(max_period|min_(period|length|copies|identity|score))$: {type: [number, string]}
    properties:
      no_consensus: {type: boolean}
      comment_header: {type: boolean}
  mask:
    description: Options of `dnaperiod arrays --mask`
    type: object
    additionalProperties: false
    default: {}
    patternProperties: *filters
    properties:
      hard: {type: boolean}
  annotate:
    description: Options of `dnaperiod annotate`
    type: object
    additionalProperties: false
    default: {}
    patternProperties: *filters
    properties:
      telomere: {type: string}
      library: {type: string}
      reads: {type: boolean}
  bases_per_job:
    description: A job takes the records of an indexed genome until it has this many bases
    type: integer
    minimum: 1
    default: 500000000
  threads:
    description: The threads of each dnaperiod job
    type: integer
    minimum: 1
    default: 8
  gpu:
    description: Whether each dnaperiod job asks for a GPU and runs on it
    type: boolean
    default: false
  mem_mb:
    description: The memory of each dnaperiod job; its n-th attempt gets n times as much
    type: integer
    minimum: 1
    default: 2000
  runtime:
    description: The minutes of each dnaperiod job; its n-th attempt gets n times as many
    type: integer
    minimum: 1
    default: 60
