problem_format_version: 2025-09
name: Sliding tiles
uuid: 4c006d19-598f-4986-b82e-32f8429026c3
type: [scoring, interactive]
limits:
  time_limit: 20
  memory: 1024
  output: 8
