problem_format_version: 2025-09
name: Intervals
uuid: 6f518142-2bfe-40c2-94d4-63c81b1a7243
type: scoring
languages: [python3]
limits:
  time_limit: 2  # seconds of processor time a case
  memory: 512    # MiB
