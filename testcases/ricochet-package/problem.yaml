problem_format_version: 2025-09
name: Ricochet Robot
uuid: 6f0c1f3e-8a52-4b7d-9c41-2d7e5b90a3c8
source: Programmers lesson 169199
limits:
  time_limit: 1
  memory: 256
