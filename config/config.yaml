# workflow/schemas/config.schema.yaml describes each key and gives its default.
samples: config/samples.tsv

periods:
  max_period: 6000
  # window: 100k

bases_per_job: 500000000
threads: 8
gpu: false
