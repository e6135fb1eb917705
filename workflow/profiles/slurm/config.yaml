executor: slurm
jobs: 100
retries: 1
keep-going: true
latency-wait: 30
