# Edit this by hand, or with `relnotes issues add` and `relnotes issues fix`.
issues:
  - id: cold-start-stall
    title: Intermittent stall on a newly started worker
    since: v1.3.0
    announced: v1.3.1
    symptom: The first requests to a worker return an empty response after about five minutes.
    affected: disaggregated serving over the fabric
    unaffected: single-node serving, and TCP
    cause: the worker sends before its peer has finished the handshake
    workaround: send one warm-up request after each restart
    target: v1.3.2
    fixed_by: [50]

  - id: device-placement
    title: A worker may be given a fabric device far from its GPU
    since: v1.3.1
    symptom: Cache transfer fails, and the worker logs `peer unreachable`.
    cause: the scheduler hands out GPUs and fabric devices separately
    mitigations:
      - request every fabric device on the node
      - pin each worker to its device by hand
    target: a coming release of the device plugin
    links: ["[the placement guide](https://docs.example/kestrel/placement)"]

  - id: slow-first-load
    title: The first load of a large model can time out
    since: v1.3.0
    workaround: raise `--load-timeout`
