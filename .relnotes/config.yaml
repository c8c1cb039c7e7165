project: relnotes
changelog:
  entries: highlights
