problem_format_version: 2025-09
name: Ring buffer
uuid: da4ab85d-8b5e-4693-b07e-d549c9a371fe
type: scoring
languages: [cpp]
limits:
  time_limit: 2  # seconds of processor time a case
  memory: 512    # MiB
