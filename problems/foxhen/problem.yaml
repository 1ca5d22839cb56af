problem_format_version: 2025-09
name: Foxes and Hens in Prolog
uuid: e6d12213-b5cd-42fd-8b2d-ad43010bcfae
type: [scoring, interactive]
languages: [prolog]
limits:
  time_limit: 1
  memory: 256
  output: 64  # part 1 may repeat its answers, and print as it goes, for a whole second
