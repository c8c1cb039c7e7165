summary: The first release.
highlights:
  - section: Added
    area: Notes
    text: "`draft` and `explain` work out what a release really ships from git alone: a backport is its original, reverts cancel, and what a patch shipped is not announced again. Markdown, HTML or JSON."
  - section: Added
    area: GitHub
    text: With a token, labels, logins and release-note blocks come from pull requests in a few requests, and are cached for `--offline`.
  - section: Added
    area: Curation
    text: Highlights are drafted by theme, and `curate` keeps an editor's words in a file that survives every regeneration.
  - section: Added
    area: Pins
    text: Dependency tables come from manifests, Dockerfiles and image tags, and `pins check` finds drift and broken couplings.
  - section: Added
    area: Known issues
    text: A ledger's issues carry forward and close when a release holds their fix. `backports` lists the fixes that a branch lacks.
  - section: Added
    area: Perf changelog
    text: "`perf` writes entries from the diff, checks and merges them to the byte, and compares benchmark results."
  - section: Added
    area: Publishing
    text: "`preview`, `changelog`, `publish`, `init`, a GitHub Action and pre-commit hooks take a change from pull request to release."
