problem_format_version: 2025-09
name: The tile board
uuid: 1457fe96-10ca-4f79-adf9-42674dfc5cef
type: [scoring, interactive]
languages: [python3]
limits:
  time_limit: 10
  memory: 512
  output: 8
