- id: relnotes-perf
  name: Check the perf changelog
  description: The branch only appends to the perf changelog, and covers the configs that it changes.
  entry: relnotes perf check --offline
  language: python
  pass_filenames: false
  always_run: true

- id: relnotes-pins
  name: Check dependency pins
  description: Mirrors of a pin agree, coupled pins fit together, and every declared pin is found.
  entry: relnotes pins check --offline
  language: python
  pass_filenames: false
  always_run: true
