# workflow/schemas/config.schema.yaml describes each key and gives its default.
samples: config/samples.tsv

analyses: [periods]  # any of periods, arrays, mask and annotate

periods:
  max_period: 6000
  # window: 100k

# mask:
#   min_length: 24
#   hard: true

bases_per_job: 500000000
threads: 8
gpu: false
