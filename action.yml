name: relnotes
description: Preview a pull request's release note, and publish the notes when a version is tagged.

inputs:
  token:
    description: The token for GitHub's API, and for fetching history.
    default: ${{ github.token }}
  version:
    description: The version to publish or verify; by default the pushed tag. A pull request publishes it only as it merges.
    default: ""
  draft:
    description: Create the release as a draft.
    default: "false"
  force:
    description: Replace a release's text even if it was typed on GitHub.
    default: "false"
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  check:
    description: Fail for a pull request that would land in Other.
    default: "false"
  verify:
    description: Only hold notes against what shipped. `true` for the changelog, `published`, or a file.
    default: "false"
  strict:
    description: Publish nothing if there is any warning. With `verify`, fail for every finding.
    default: "false"
  require-note:
    description: Fail for a pull request that needs a note for users and has none.
    default: "false"
  dry-run:
    description: Write nothing to GitHub. The notes file and the step summary are still made.
    default: "false"
  config:
    description: The folder of the settings, from the repository's root.
    default: .relnotes
  template:
    description: The name of a built-in template, or of one in the settings.
    default: ""
  path:
    description: Where the repository is checked out.
    default: .

outputs:
  notes-file:
    description: A Markdown file with the notes in full, or with the preview.
    value: ${{ steps.relnotes.outputs.notes-file }}
  version:
    description: The tag. For a pull request, the release that it goes into, or Unreleased.
    value: ${{ steps.relnotes.outputs.version }}
  release-url:
    description: The release's page. Empty if there is none.
    value: ${{ steps.relnotes.outputs.release-url }}

# An expression in `run` would be pasted into the script, so every value goes through `env`.
# Python runs with -I, or it would import a pull request's files from the working directory.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      # It fails on a system for which it has no build. The job's own Python is then used.
      continue-on-error: true
      with:
        python-version: ">=3.11 <4"
        update-environment: false

    - name: Install relnotes
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        works() { "$1" -I -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }
        # Away from GitHub's own machines, that Python does not find its shared library unaided.
        libraries="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        if LD_LIBRARY_PATH="$libraries" works "$PYTHON"; then
          export LD_LIBRARY_PATH="$libraries"
        elif works python3; then
          PYTHON=python3
        else
          echo "::error title=relnotes::Install Python 3.11 or newer, with venv, as python3: setup-python has none that runs here."
          exit 1
        fi
        "$PYTHON" -I -m venv "$RUNNER_TEMP/relnotes"
        echo "${LD_LIBRARY_PATH:-}" > "$RUNNER_TEMP/relnotes/libraries"
        scripts=$([ "${RUNNER_OS:-}" = Windows ] && echo Scripts || echo bin)
        "$RUNNER_TEMP/relnotes/$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    - id: relnotes
      name: Run relnotes
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_DRAFT: ${{ inputs.draft }}
        INPUT_FORCE: ${{ inputs.force }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REQUIRE_NOTE: ${{ inputs.require-note }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_TEMPLATE: ${{ inputs.template }}
        INPUT_PATH: ${{ inputs.path }}
      run: |
        scripts=$([ "${RUNNER_OS:-}" = Windows ] && echo Scripts || echo bin)
        LD_LIBRARY_PATH=$(cat "$RUNNER_TEMP/relnotes/libraries") \
          "$RUNNER_TEMP/relnotes/$scripts/python" -I -m relnotes action -C "${INPUT_PATH:-.}"
