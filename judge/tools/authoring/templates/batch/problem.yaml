problem_format_version: 2025-09
name: NAME
uuid: 00000000-0000-4000-8000-000000000000
type: scoring
limits:
  time_limit: 2  # seconds of processor time a test; leave it out to have it inferred from the examples
  memory: 256    # MiB
