# senseshift on SLURM: `senseshift run --profile slurm`. docs/cluster.md says what to change in a copy.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
# Each further attempt asks for more memory and time.
retries: 2

default-resources:
  # slurm_account: my-account
  # slurm_partition: my-partition
  mem_mb: attempt * (1000 + 10 * input.size_mb)
  runtime: attempt * (20 + int(input.size_mb / 10))

set-threads:
  encode: 8
  substitute: 8
  train: 8

set-resources:
  ingest:
    mem_mb: attempt * 1000
    runtime: attempt * 120
  lemmatise:
    mem_mb: attempt * 2000
    runtime: attempt * (20 + int(2 * input.size_mb))
  count:
    mem_mb: attempt * 2000
  sample:
    mem_mb: attempt * 4000
  screen:
    mem_mb: attempt * 2000
  encode:
    mem_mb: attempt * 5000
    runtime: attempt * (30 + int(input.size_mb))
  embed:
    mem_mb: attempt * 4000
    runtime: attempt * (30 + int(input.size_mb))
  # A cross-encoder is an input of these two. A large one is in memory twice while it loads, at 2.2 GB each.
  score:
    mem_mb: attempt * (8000 if input.model else 4000)
    runtime: attempt * 240
  score_wic:
    mem_mb: attempt * (8000 if input.model else 4000)
    runtime: attempt * 120
  substitute:
    mem_mb: attempt * 5000
    runtime: attempt * 60
  curate:  # it may load a cross-encoder too
    mem_mb: attempt * 8000
  apd:
    mem_mb: attempt * 2000
  cluster:
    mem_mb: attempt * 2000
  bootstrap:
    mem_mb: attempt * 2000
  permute:
    mem_mb: attempt * 2000
  record:
    mem_mb: attempt * 1000
  train:
    mem_mb: attempt * 16000
    runtime: attempt * 480
