import json

import pytest

MARKDOWN = "# Changelog\n\n## [1.1.0] - 2024-02-01\n\n- A timer (#4)\n\n## [1.0.1]\n\n- The tap (#3)\n"
RST = (
    "Changes\n=======\n\n1.1.0 (2024-02-01)\n------------------\n- A timer (:pr:`4`)\n\n1.0.1\n-----\n- #3\n"
)


def findings(result):
    return [(each["code"], each["number"], each["line"]) for each in json.loads(result.stdout)["findings"]]


@pytest.fixture
def verify(kettle, run):
    return lambda *args, **options: run("verify", *args, "-C", kettle.path, **options)


@pytest.mark.parametrize(
    ("name", "data", "line"),
    [
        ("CHANGELOG.md", MARKDOWN.encode(), 5),
        ("CHANGELOG.md", MARKDOWN.replace("\n", "\r\n").encode("utf-16"), 5),
        ("CHANGES.rst", RST.encode(), 6),
    ],
)
def test_the_changelogs_section_is_read_with_the_files_own_line_numbers(kettle, verify, name, data, line):
    kettle.write({name: data})
    for version in ((), ("1.1.0",)):
        result = verify(*version, "--offline", "--format", "json")
        assert (result.exit_code, findings(result)) == (1, [("reverted", 4, line)])
    assert verify("v1.0.1", "--offline").exit_code == 0


def test_unreleased_is_checked_where_it_says_anything(kettle, verify):
    kettle.write(
        {"CHANGELOG.md": "## Unreleased\n\n- A light (#9)\n- A spout (#2)\n\n## 1.1.0\n\n- A timer (#4)\n"}
    )
    assert findings(verify("--offline", "--format", "json")) == [("already-shipped", 2, 4)]


def test_a_bare_repository_has_its_changelog_at_head(kettle, run, tmp_path):
    kettle.commit("docs: write a changelog", {"CHANGELOG.md": MARKDOWN})
    result = run("verify", "v1.1.0", "--offline", "-C", kettle.clone(tmp_path / "bare", "--bare").path)
    assert (result.exit_code, result.stdout.startswith("CHANGELOG.md:5: #4 ")) == (1, True)


def test_a_finding_is_an_annotation_in_actions(kettle, verify):
    kettle.write({"docs/notes.md": "- A timer (#4)\n- The tap (#3)\n"})
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(kettle.path)}
    lines = verify("v1.1.0", "--offline", "--notes", "docs/notes.md", env=env).stdout.splitlines()
    assert [line.partition(",title")[0] for line in lines if line.startswith("::")] == [
        "::error file=docs/notes.md,line=1",
        "::warning file=docs/notes.md,line=2",
    ]
    as_json = verify("v1.1.0", "--offline", "--notes", "docs/notes.md", "--format", "json", env=env)
    assert (len(findings(as_json)), "::error" in as_json.stderr) == (2, True)


@pytest.mark.parametrize(
    ("files", "args", "said"),
    [
        ({}, (), "no changelog"),
        ({"CHANGELOG.md": "## 1.0.0\n\n- A handle\n"}, (), "no section for v1.1.0"),
        ({}, ("--notes", "missing.md"), "missing.md"),
        ({"notes.md": b"\x89PNG\r\n\0\0\0\1"}, ("--notes", "notes.md"), "notes.md"),
        ({"notes.md": "x"}, ("--notes", "notes.md", "--published"), "Give one"),
        ({}, ("--published",), "--offline"),
    ],
)
def test_notes_that_cannot_be_read_never_pass(kettle, verify, files, args, said):
    kettle.write(files)
    result = verify("v1.1.0", "--offline", *args)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_the_published_release_is_read_and_left_alone(kettle, verify, site, run):
    kettle.git("remote", "remove", "origin")
    site.origin = kettle
    site.know_history()
    assert "has no release" in verify("v1.1.0", "--published").stderr
    assert run("publish", "v1.1.0", "-C", kettle.path).exit_code == 0
    assert verify("v1.1.0", "--published", "--strict").exit_code == 0
    site.releases[0]["body"] = "## New\r\n\r\n- A timer (#4)\r\n"
    assert findings(verify("v1.1.0", "--published", "--format", "json")) == [("reverted", 4, 3)]
    assert len(site.writes) == 1


def test_a_packages_tag_means_its_own_changelog(repo, run):
    manifests = {f"crates/{name}/Cargo.toml": f'[package]\nname = "{name}"\n' for name in ("lid", "spout")}
    repo.commit("Start", {"Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n', **manifests})
    repo.tag("lid-1.0.0", "spout-1.0.0")
    repo.commit("feat!: widen the spout (#1)", {"crates/spout/src/lib.rs": "// wide\n"})
    repo.commit("feat: add a hinge (#2)", {"crates/lid/src/lib.rs": "// hinge\n"}, tag="lid-1.1.0")
    changelog = {"crates/lid/CHANGELOG.md": "## 1.1.0\n\n- A hinge (#2)\n- A knob (#3)\n"}
    repo.commit("feat: add a knob (#3)", {"crates/lid/src/knob.rs": "// knob\n", **changelog})
    for which in (("lid-1.1.0",), ("--package", "lid")):
        result = run("verify", *which, "-C", repo.path, "--offline", "--format", "json")
        assert findings(result) == [("not-in-release", 3, 4)]


@pytest.mark.parametrize("name", ["CHANGELOG.md", "CHANGES.txt", "docs/release-notes.md"])
def test_a_section_that_only_the_tag_has_is_verified_there(kettle, verify, name):
    kettle.switch("release/1.0")
    kettle.commit("Release 1.0.2", {name: "## 1.0.2\n\n- A light (#9)\n"}, tag="v1.0.2")
    kettle.switch("main")
    kettle.write({"CHANGELOG.md": MARKDOWN})
    result = verify("v1.0.2", "--offline")
    assert result.exit_code == 1
    assert f"v1.0.2:{name}:3: #9" in result.stdout
