import json

import pytest

from tests.outputs.changelog.support import read, unsealed

SETTINGS = """\
[tool.towncrier]
directory = "news"
filename = "docs/history.rst"
type = [{directory = "bugfix", name = "Mended"}, {directory = "feature", name = "New things"}]
"""
ABOVE, BELOW = "Log\n===\n\n.. towncrier release notes start\n\n", "1.0.0\n-----\n\nMended\n^^^^^^\n\n- Old\n"
FILE = "docs/history.rst"
NOTE = "Added :meth:`~wren.Bird.fly`\n-- by :user:`ada`. Try::\n\n    bird.fly()"


@pytest.fixture
def noted(repo):
    repo.commit(
        "Start", {"pyproject.toml": SETTINGS, FILE: ABOVE + BELOW, "news/README.rst": "Notes."}, tag="v1.0.0"
    )
    repo.commit(
        "feat: fly (#2)",
        {"news/2.feature.rst": NOTE, "news/2.bugfix.rst": "No *stalls*, since :pr:`2`.", "a.rs": ""},
    )
    repo.commit("fix: warm (#3)", {"news/1.bugfix.rst": "Warm ``eggs``.\n", "b.rs": ""})
    repo.commit("fix: a thing with no note (#4)")
    return repo


def left(repo):
    return sorted(path.name for path in (repo.path / "news").iterdir() if path.name != "README.rst")


def test_notes_go_back_as_written_under_their_own_headings(noted, update):
    (warning,) = (line for line in update("1.1.0", "--consume").stderr.splitlines() if "warning" in line)
    assert "says nothing of: #4" in warning
    assert unsealed(read(noted, FILE)) == (
        f"{ABOVE}1.1.0\n-----\n\nMended\n^^^^^^\n\n- Warm ``eggs``. (#3, #1)\n- No *stalls*, since :pr:`2`.\n\n"
        "New things\n^^^^^^^^^^\n\n- Added :meth:`~wren.Bird.fly`\n  -- by :user:`ada`. Try::\n\n      bird.fly()\n\n"
        f"  (#2)\n\n{BELOW}"
    )
    assert left(noted) == []
    noted.git("commit", "-qam", "Release 1.1.0")
    assert "up to date" in update("1.1.0", "--consume").stderr


def test_a_draft_in_rst_has_them_too(noted, run):
    page = run("draft", "1.1.0", "--format", "rst", "-C", noted.path, "--offline").stdout
    assert "- Added :meth:`~wren.Bird.fly`\n  -- by :user:`ada`. Try::\n\n      bird.fly()\n" in page


def test_a_dry_run_shows_both_and_does_neither(noted, update):
    shown = update("1.1.0", "--consume", "--dry-run").stdout
    assert "\n+- Warm ``eggs``." in shown
    assert "1.bugfix.rst\n+++ /dev/null\n" in shown
    assert (
        len(json.loads(update("1.1.0", "--consume", "--dry-run", "--format", "json").stdout)["consumed"]) == 3
    )
    assert noted.git("status", "--porcelain") == ""


def test_no_fragment_goes_whose_words_are_not_in_the_file(noted, update):
    noted.tag("v1.1.0")
    noted.commit("feat: sing (#5)", {"news/5.feature.rst": "Sings."})
    noted.write({"news/2.bugfix.rst": "Better words.", "news/6.bugfix.rst": "Not committed."})
    noted.write({".relnotes/releases/v1.1.0.yaml": "changes: {3: {hide: later}}"})
    assert "[fragment-kept]" in update("1.1.0", "--consume").stderr
    assert left(noted) == ["1.bugfix.rst", "2.bugfix.rst", "5.feature.rst", "6.bugfix.rst"]


def test_links_go_with_their_fragment(noted, update):
    (noted.path / "news/7.bugfix.rst").symlink_to("1.bugfix.rst")
    noted.git("add", "news")
    noted.commit("Name the other issue (#8)", {})
    update("1.1.0", "--consume")
    assert (left(noted), read(noted, FILE).count("Warm")) == ([], 1)


@pytest.mark.parametrize(
    ("arguments", "text", "status"),
    [
        (["1.1.0"], "1.1.0\n-----\n\nMine.\n", 1),
        (["1.1.0"], "<<<<<<< ours\n", 2),
        ([], "", 2),
        (["--all"], "", 2),
    ],
)
def test_nothing_is_deleted_unless_the_write_succeeded(noted, update, arguments, text, status):
    noted.write({FILE: text})
    assert (update(*arguments, "--consume").exit_code, len(left(noted))) == (status, 3)


def test_fragments_that_their_tool_keeps_are_kept(repo, update):
    note = "releasenotes/notes/fly-0123456789abcdef.yaml"
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat: fly (#2)", {note: "features:\n  - Flies far.\n", "a.rs": ""})
    update("1.1.0", "--consume")
    assert "- Flies far. (#2)" in read(repo)
    assert (repo.path / note).exists()


def test_a_fragment_of_a_package_that_is_released_apart_waits_for_its_changelog(repo, update):
    own, theirs = "changelog.d/2.feature.md", "packages/nest/changelog.d/3.feature.md"
    manifests = {"pyproject.toml": "wren", "packages/nest/pyproject.toml": "nest"}
    repo.commit("Start", {path: f'[project]\nname = "{name}"\n' for path, name in manifests.items()})
    repo.tag("v1.0.0", "nest-v0.1.0")
    repo.commit("Fly (#2)", {own: "Flies.\n", "a.rs": ""})
    repo.commit("Line (#3)", {theirs: "Is lined.\n", "packages/nest/b.rs": ""})
    assert "the changelog of nest lacks it" in update("v1.1.0", "--consume").stderr
    assert [(repo.path / path).exists() for path in (own, theirs)] == [False, True]
    update("nest-v0.2.0", "--consume")
    assert "Is lined." in read(repo, "packages/nest/CHANGELOG.md")
    assert not (repo.path / theirs).exists()


def test_a_changeset_waits_for_each_of_its_packages(repo, update):
    files = {f"packages/{name}/package.json": json.dumps({"name": name, "version": "1.0.0"}) for name in "ab"}
    files |= {f"packages/{name}/CHANGELOG.md": f"# {name}\n\n## 1.0.0\n\n- Old\n" for name in "ab"}
    repo.commit(
        "Start", files | {"package.json": '{"workspaces": ["packages/*"]}', ".changeset/README.md": "."}
    )
    repo.tag("a@1.0.0", "b@1.0.0")
    both = {
        ".changeset/fly.md": "\ufeff---\r\na: minor\r\nb: patch\r\n---\r\n\r\nFlies.\r\n",
        "packages/a/x.js": "",
        "packages/b/x.js": "",
    }
    repo.commit("Fly (#2)", both)
    assert "the changelog of b lacks it" in update("a@1.1.0", "--consume").stderr
    update("b@1.0.1", "--consume")
    assert "## 1.1.0\n\n### Minor Changes\n\n- Flies. (#2)" in read(repo, "packages/a/CHANGELOG.md")
    assert "## 1.0.1\n\n### Patch Changes\n\n- Flies. (#2)" in read(repo, "packages/b/CHANGELOG.md")
    assert not (repo.path / ".changeset/fly.md").exists()


@pytest.mark.parametrize("file", ["CHANGELOG.md", "CHANGES.rst"])
def test_what_users_must_do_stands_under_its_entry(repo, update, file):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat!: one lane (#2)\n\nBREAKING CHANGE: Set lane in place of lanes.")
    repo.commit("fix: close sooner (#3)")
    repo.write({".relnotes/releases/v2.0.0.yaml": "changes: {3: {upgrade: Raise the timeout.}}"})
    update("2.0.0", "--file", file)
    text = read(repo, file).replace("\n\n", "\n")
    assert "One lane (#2)\n  - Set lane in place of lanes.\n" in text
    assert "Close sooner (#3)\n  - Raise the timeout.\n" in text


@pytest.mark.parametrize(
    ("ruling", "printed"),
    [("summary: Dry nests", "Dry nests"), ("upgrade: Air the nest.", "Air the nest."), ("hide: true", None)],
)
def test_a_ruling_stands_in_for_a_missing_note(noted, update, ruling, printed):
    noted.write({".relnotes/releases/v1.1.0.yaml": f"changes: {{4: {{{ruling}}}}}\n"})
    assert "warning" not in update("1.1.0").stderr
    assert printed in read(noted, FILE) if printed else "#4" not in read(noted, FILE)


def test_the_commit_that_consumes_the_fragments_is_noise(repo, update):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat: fly (#2)", {"changelog.d/2.feature.md": "It flies.", "a.rs": ""})
    update("1.1.0", "--consume")
    repo.git("add", "-A")
    repo.commit("Get the words ready (#3)", {})
    assert [change.status for change in repo.draft("v1.1.0").changes] == ["listed", "noise"]


@pytest.mark.parametrize(
    ("printed", "is_kept"), [("change.title", True), ("change.summary[:9]", True), ("change.summary", False)]
)
def test_a_fragment_that_a_template_leaves_out_is_not_deleted(repo, update, printed, is_kept):
    repo.commit("Start", tag="v1.0.0")
    repo.commit(
        "feat: sing (#4)", {"changelog.d/4.feature.md": "Sings at dawn, as #3 asked.\n", "song.rs": ""}
    )
    template = f"{{% for change in changes %}}\n- {{{{ {printed} }}}}\n{{% endfor %}}\n"
    repo.write({".relnotes/templates/changelog.md.j2": template})
    warnings = update("1.1.0", "--consume").stderr
    assert ((repo.path / "changelog.d/4.feature.md").exists(), "[fragment-kept]" in warnings) == (
        is_kept,
        is_kept,
    )


def test_a_consumed_note_outlasts_a_like_one_that_comes_in_the_same_commit(repo, update):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("fix: parse (#4)", {"changelog.d/4.bugfix.md": "Fixed a crash in the parser.\n", "a.rs": ""})
    update("1.1.0", "--consume")
    repo.git("add", "-A")
    repo.commit("fix: lex (#5)", {"changelog.d/5.bugfix.md": "Fixed a crash in the lexer.\n", "b.rs": ""})
    update("1.1.0")
    text = (repo.path / "CHANGELOG.md").read_text()
    assert [text.count(each) for each in ("the parser. (#4)", "the lexer. (#5)")] == [1, 1]
