# `relnotes curate v1.3.1` drafted four bullets. Three tell one story, so they are merged.
summary: >-
  Kestrel v1.3.1 is a patch release on top of v1.3.0, addressing disaggregated serving over the fabric.
  The server moves to the released ferry 1.3.2 wheel, and every runtime image to Fabric Installer 1.49.0.

highlights:
  # #21 fix(fabric): unblock a stalled cache transfer
  # #29 build: move to Fabric Installer 1.49.0
  # #30 build: install the released ferry 1.3.2 wheel
  - section: Bug Fixes
    area: Disaggregated Serving over the Fabric
    text: >-
      Fixed a stall in cache transfer that left a request waiting until it came back empty.
      The server now installs the released `ferry==1.3.2` wheel, and the runtime images move to
      Fabric Installer 1.49.0.
    numbers: [21, 29, 30]

  # #22 fix(router): close leaked sockets
  - section: Bug Fixes
    area: Router
    text: Fixed a socket leak that made a busy router run out of file descriptors.
    numbers: [22]

pins:
  ferry: {note: released wheel}

# Kept by relnotes, to tell what is new and whose title has changed.
seen:
  21: "fix(fabric): unblock a stalled cache transfer"
  22: "fix(router): close leaked sockets"
  29: "build: move to Fabric Installer 1.49.0"
  30: "build: install the released ferry 1.3.2 wheel"
