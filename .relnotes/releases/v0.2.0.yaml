from: "6957557"
summary: relnotes now reads the diff, the code and the authors' own notes, and has an editor. Programs and files made for 0.1.0 keep working.
highlights:
  - section: Added
    area: Editor
    text: "`relnotes edit` curates a release in the browser, and saves each edit to the files in `.relnotes/`."
  - section: Added
    area: Authors' notes
    text: Fragments of towncrier, scriv, changesets, reno, changie, chloggen and HashiCorp's tool, Unreleased lines and footers are printed in place of titles. `note` writes one, and `preview --require-note` asks for one.
  - section: Added
    area: What breaks
    text: "`api`, and every draft, reads removed and deprecated Python names, settings, options and environment variables from the code. `--no-api` skips this."
  - section: Added
    area: Review list
    text: A draft says what its editor should check. Curation gains `headlines`, `upgrade`, `dismiss`, `from` and `to`.
  - section: Added
    area: Commands
    text: "`verify` holds anyone's notes against what shipped, and `next` prints the next version."
  - section: Added
    area: Changelogs
    text: "`draft` and `changelog` write reStructuredText. `changelog` promotes a hand-written Unreleased section, and `--consume` deletes the fragments that it wrote in."
  - section: Added
    area: Forges
    text: Merges from GitLab, Gitea, Forgejo, Bitbucket and Azure DevOps are read, cited and linked. `trackers` links ticket keys.
  - section: Added
    area: Pins and perf
    text: Drift is found with no settings. Perf entries describe recipes and scripts, `perf check` fails a stale one, and `perf compare` gates on accuracy.
  - section: Changed
    area: Notes
    text: The default page is short at any size, with what users must change on top and the full list folded. `--template full` is the long form.
  - section: Changed
    area: History
    text: A backport or a revert counts only where the diffs bear it out.
  - section: Changed
    area: Packages
    text: A package's tag means that package in every command. `--path '**'` gives the whole repository.
  - section: Fixed
    area: History
    text: Batches of picks, merges between branches, and fixes inside a release commit no longer drop a change or announce it twice.
  - section: Fixed
    area: Files
    text: A file that is saved while relnotes runs is not overwritten, and `changelog --force` replaces only its own section.
  - section: Fixed
    area: Curation
    text: A candidate's wording reaches its final release, and a warning names any of an editor's words that no longer print.
  - section: Fixed
    area: Publishing
    text: Publishing again keeps a person's choices, and a side matter stops a release only with `--strict`. The action publishes a `version` in the run for a pull request's merge.
  - section: Fixed
    area: Pins
    text: Dockerfiles, go.mod, pnpm catalogs, Helm values and TOML 1.1 are read as their own tools read them.
