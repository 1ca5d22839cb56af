problem_format_version: 2025-09
name: Squeeze
uuid: 1daf287c-e01c-4802-a804-ef591b4e3d59
type: scoring
languages: [c]
limits:
  time_limit: 2  # seconds of processor time a case
  memory: 512    # MiB
