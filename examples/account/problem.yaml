problem_format_version: 2025-09
name: Bank account
uuid: ade1ef49-eb25-4019-9263-08e61c1e7803
type: scoring
languages: [java]
limits:
  time_limit: 2  # seconds of processor time a case
  memory: 512    # MiB
