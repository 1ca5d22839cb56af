problem_format_version: 2025-09
name: The Blind Mouse
uuid: 945275ad-4222-4c6a-b1c1-83f45ec1207e
type: [scoring, interactive]
limits:
  time_limit: 6
  memory: 256
  output: 64
