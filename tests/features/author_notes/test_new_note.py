import pytest

from relnotes import write_note
from tests.support.repo import change

TEXT = "Sealed: the `lid` no longer leaks."
PROJECTS = {
    "changes/22.bugfix.rst": {"pyproject.toml": '[tool.towncrier]\ndirectory = "changes"\n'},
    "bits/22.fixed.md": {
        "towncrier.toml": '[tool.towncrier]\ndirectory = "bits"\nfilename = "NEWS.md"\nfragment.fixed = {}\n'
    },
    "news/22.bugfix": {"news/1.feature": "Old."},
    "changelog.d/*_sealed_*.md": {"setup.cfg": "[scriv]\nformat = md\n"},
    ".changeset/22-sealed-*.md": {".changeset/config.json": "{}", "package.json": '{"name": "kettle"}'},
    "releasenotes/notes/sealed-*.yaml": {"releasenotes/notes/old-0123456789abcdef.yaml": "fixes: [Old.]"},
    ".changes/unreleased/Fixed-*.yaml": {".changie.yaml": "kinds:\n  - label: Added\n  - label: Fixed\n"},
    ".chloggen/sealed-*.yaml": {".chloggen/TEMPLATE.yaml": "change_type:\n"},
    ".changelog/22.txt": {".changelog/1.txt": "```release-note:bug\nOld.\n```\n"},
    "CHANGELOG.md": {"CHANGELOG.md": "## Unreleased\n\n## 1.1.0\n\n### Added\n\n- Old.\n"},
    "changelog.d/22.bugfix.md": {},
}


@pytest.mark.parametrize("path", PROJECTS)
def test_a_note_is_written_in_the_projects_format_and_a_draft_reads_it(repo, land, run, path):
    land("Set up", PROJECTS[path], tag="v1.1.0")
    result = run("note", TEXT, "--type", "fix", "--number", 22, "-C", repo.path, "--offline")
    assert result.exit_code == 0, result.output
    assert len(list(repo.path.glob(path))) == 1
    repo.git("add", ".")
    land("Rework (#22)")
    found = change(repo.draft(), 22)
    assert (found.summary, found.category) == (TEXT, "fix")


@pytest.mark.parametrize("path", ["changes/22.bugfix.rst", ".changelog/22.txt"])
def test_a_second_note_replaces_nothing(repo, land, told, path):
    land("Set up", PROJECTS[path], tag="v1.1.0")
    for text in ("Sealed.", "Oiled.", "Oiled."):
        write_note(text, type="fix", number=22, repo=repo.path)
    repo.git("add", ".")
    land("Rework (#22)")
    assert sorted(told()["22"]) == ["Oiled.", "Sealed."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "## Unreleased\n\n### Fixes\n\n* One\n  more\n\n## 1.0\n",
            "## Unreleased\n\n### Fixes\n\n* One\n  more\n* New\n\n## 1.0\n",
        ),
        ("## Unreleased\r\n## 1.0\r\n- Old", "## Unreleased\r\n\r\n- New\r\n\r\n## 1.0\r\n- Old"),
        (
            "Next\n====\n\nAdded\n~~~~~\n\n- One",
            "Next\n====\n\nAdded\n~~~~~\n\n- One\n\nFixed\n~~~~~\n\n- New\n",
        ),
    ],
)
def test_a_line_goes_under_unreleased_in_the_files_manner(repo, old, new):
    repo.commit("Keep a changelog", {"CHANGES": old})
    write_note("New", type="fix", repo=repo.path)
    assert (repo.path / "CHANGES").read_bytes() == new.encode()


@pytest.mark.parametrize("heading", ["Development", "Upcoming removals"])
def test_no_line_goes_into_a_released_section(repo, heading):
    released = f"## 1.0.0\n\n### {heading}\n\n- Old\n"
    repo.commit("Keep a changelog", {"CHANGELOG.md": f"{released}\n## Unreleased\n"})
    assert (
        write_note("New", type="fix", repo=repo.path)
        .edit.new.decode()
        .startswith(f"{released}\n## Unreleased\n")
    )


def test_the_wording_gives_the_type_and_a_dry_run_writes_nothing(repo, run):
    result = run("note", "Fixed a leak.", "--dry-run", "-C", repo.path)
    assert "changelog.d/+fixed-a-leak.bugfix.md" in result.stdout
    assert repo.git("status", "--porcelain") == ""


def test_a_changeset_names_the_packages_that_the_branch_touches(repo):
    manifests = {f"packages/{name}/package.json": f'{{"name": "@k/{name}"}}' for name in ("lid", "spout")}
    repo.commit(
        "Split",
        manifests | {"package.json": '{"workspaces": ["packages/*"]}', ".changeset/config.json": "{}"},
    )
    repo.branch("seal")
    repo.commit("Seal", {"packages/lid/a.js": "1"})
    assert (
        write_note("Opens.", type="feature", repo=repo.path).edit.new
        == b'---\n"@k/lid": minor\n---\n\nOpens.\n'
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((" ",), "the note is empty"),
        (("Text", "--type", "../x"), "Give --type one of feature, bugfix"),
        (("Text", "--number", "0"), "0 is not the number"),
    ],
)
def test_bad_input_writes_nothing(repo, run, arguments, message):
    result = run("note", *arguments, "-C", repo.path)
    assert (result.exit_code, message in result.stderr, repo.git("status", "--porcelain")) == (2, True, "")


def test_a_folder_that_leads_out_of_the_work_tree_is_refused(repo, run, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (repo.path / "changelog.d").symlink_to(tmp_path / "elsewhere")
    assert run("note", "Fixed a leak.", "-C", repo.path).exit_code == 2
    assert not list((tmp_path / "elsewhere").iterdir())


@pytest.mark.parametrize(
    ("text", "kind"), [("A timer rings when the tea is ready.", "feature"), ("Fixed a leak.", "bugfix")]
)
def test_the_branchs_title_outranks_a_weak_sign_in_the_note(repo, run, text, kind):
    repo.commit("Start")
    repo.branch("timer")
    repo.commit("feat: a timer")
    result = run("note", text, "-C", repo.path)
    assert [path.suffixes[0] for path in (repo.path / "changelog.d").iterdir()] == [f".{kind}"]
    assert f"`{kind}`, is a guess" in result.stderr


@pytest.mark.parametrize("lines", ["", "- It whistles.\n"])
def test_a_version_with_unreleased_in_place_of_its_date_is_open(repo, lines):
    above = f"## Version 1.1.0\n\nUnreleased\n\n{lines}"
    below = "## Version 1.0.0\n\nReleased 2023-11-14\n\n- Old.\n"
    repo.commit("Start", {"CHANGES.md": f"{above.rstrip()}\n\n{below}"})
    write_note("It boils.", repo=repo.path)
    assert (repo.path / "CHANGES.md").read_text() == f"{above}- It boils.\n\n{below}"


@pytest.mark.parametrize("text", ["It boils.", "It boils,\nand whistles.\n\nStand back."])
@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("CHANGES.md", "# Changes\n\n## Unreleased\n"),
        ("CHANGES.rst", "Changes\n=======\n\nUnreleased\n----------\n"),
    ],
)
def test_a_line_goes_in_once_and_the_files_title_is_no_type(repo, name, top, text):
    repo.commit("Start", {name: top})
    edits = [write_note(text, type="fix", repo=repo.path).edit for _ in range(2)]
    assert [edit.changed for edit in edits] == [True, False]
    assert (repo.path / name).read_text().startswith(f"{top}\n- It boils")
