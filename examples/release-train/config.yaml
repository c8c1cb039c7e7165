project: Kestrel

pins:
  - name: Fabric Installer
    scope: fabric runtime images
    sources:
      - {file: container/context.yaml, key: [platform, fabric_installer]}
  - name: libweave
    scope: fabric runtime images
    note: Fabric Installer stock
    follows: Fabric Installer
    values: {"1.47.0": "2.5.1", "1.49.0": "2.4.0acme5.0"}
  - name: Swiftserve
    table: Backend runtime versions
    sources:
      - file: container/context.yaml
        key: [swiftserve, "cuda{CUDA}", image_tag]
        pattern: 'v(?P<version>[^-]+)'
    mirrors:
      - {file: runners/launch.sh, pattern: 'swiftserve_v(?P<version>[^-]+)'}
  - name: TensorLite
    table: Backend runtime versions
    sources:
      - file: container/context.yaml
        key: [tensorlite, "cuda{CUDA}", image_tag]
        pattern: 'v(?P<version>[^-]+)'

requires:
  - when: {pin: Swiftserve, is: ">=0.6"}
    then: {pin: TensorLite, is: ">=2.1.0rc4"}
    because: earlier TensorLite releases cannot read its cache blocks
