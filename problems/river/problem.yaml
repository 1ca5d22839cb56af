problem_format_version: 2025-09
name: Foxes and Hens, Any Size
uuid: 5c105d52-2da4-4203-ab21-2c9e3a50e7f3
type: [scoring, interactive]
limits:
  time_limit: 2
  memory: 256
  output: 8
