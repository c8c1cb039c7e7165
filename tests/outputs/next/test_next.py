import json

import pytest

import relnotes

MODULE = "def boil():\n    pass\n"


def next_of(repo, **options):
    return relnotes.next_version(repo=repo.path, offline=True, **options).version


@pytest.mark.parametrize(
    ("tag", "title", "expected"),
    [
        ("v1.2.3", "fix: close the tap", "v1.2.4"),
        ("v1.2.3", "Odds and ends", "v1.2.4"),
        ("v1.2.3", "feat: add a spout", "v1.3.0"),
        ("v1.2.3", "fix: deprecate the whistle", "v1.3.0"),
        ("v1.2.3", "chore!: drop gas", "v2.0.0"),
        ("v1.2.3", "docs: explain the lid", None),
        ("v1.2.3", "ci: cache the wheels", None),
        ("0.4.1", "feat!: drop gas", "0.5.0"),
        ("0.4.1", "feat: add a spout", "0.5.0"),
        ("0.4.1", "fix: close the tap", "0.4.2"),
        ("kettle-1.9", "feat: add a spout", "kettle-1.10"),
        ("kettle-1.9", "fix: close the tap", "kettle-1.9.1"),
        ("v1.2.3.post1", "fix: close the tap", "v1.2.4"),
        ("v18.2.0", "feat: add a spout", "v18.3.0"),
        (None, "feat!: drop gas", "v0.1.0"),
    ],
)
def test_the_largest_change_decides_in_the_tags_own_spelling(repo, tag, title, expected):
    repo.commit("Start", tag=tag)
    repo.commit(title)
    assert next_of(repo) == expected


def test_what_was_reverted_or_has_shipped_does_not_count(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.revert(repo.commit("feat!: drop gas (#1)"))
    fix = repo.commit("fix: close the tap (#2)")
    assert next_of(repo) == "v1.0.1"
    repo.branch("release/1.0", "v1.0.0")
    repo.pick(fix, x=True, tag="v1.0.1")
    repo.switch("main")
    assert next_of(repo) is None


def test_a_certain_removal_counts_until_a_person_rules_otherwise(repo):
    files = {
        "pyproject.toml": '[project]\nname = "kettle"\n',
        "kettle/__init__.py": f"{MODULE}def pour(): ...\n",
    }
    repo.commit("Start", files, tag="v1.0.0")
    repo.commit("fix: tidy up (#1)", {"kettle/__init__.py": MODULE})
    assert (next_of(repo), next_of(repo, api=False)) == ("v2.0.0", "v1.0.1")
    assert (
        relnotes.next_version(repo=repo.path, offline=True).reasons[0].message
        == "kettle.pour is removed by #1"
    )
    repo.write({".relnotes/releases/unreleased.yaml": "changes:\n  1: {breaking: false}\n"})
    assert next_of(repo) == "v1.0.1"


def test_only_a_dependency_that_ships_calls_for_a_release(repo):
    repo.commit(
        "Start", {"requirements.txt": "ferry==1.0\n", "requirements-dev.txt": "lint==1.0\n"}, tag="v1.0.0"
    )
    repo.commit("build(deps): bump lint to 2.0", {"requirements-dev.txt": "lint==2.0\n"})
    assert next_of(repo) is None
    repo.commit("build(deps): bump ferry to 2.0", {"requirements.txt": "ferry==2.0\n"})
    assert next_of(repo) == "v1.0.1"


@pytest.mark.parametrize(("first", "second"), [("rc1", "rc2"), ("-rc.9", "-rc.10"), ("-beta.0", "-beta.1")])
def test_pre_releases_count_up_until_they_are_ended_or_outgrown(repo, first, second):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat: add a spout", tag=f"v1.1.0{first}")
    assert (next_of(repo), next_of(repo, final=True)) == (None, "v1.1.0")
    repo.commit("fix: close the tap")
    assert (next_of(repo), next_of(repo, final=True)) == (f"v1.1.0{second}", "v1.1.0")
    repo.commit("feat!: drop gas")
    assert next_of(repo) == f"v2.0.0{first.replace('9', '1')}"


def test_a_label_starts_or_advances_a_run_but_never_turns_it_back(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("feat: add a spout")
    assert next_of(repo, pre="beta") == "v1.1.0-beta.1"
    repo.tag("v1.1.0-beta.1")
    assert next_of(repo, pre="rc") == "v1.1.0-rc.1"
    for label in ("alpha", "post", "r c", ""):
        with pytest.raises(relnotes.InputError):
            next_of(repo, pre=label)


def test_a_release_branch_keeps_to_its_line_and_main_leaves_it_alone(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.branch("release/1.0")
    repo.commit("feat!: drop gas (#1)")
    repo.switch("main")
    repo.commit("feat: add a spout", tag="v1.1.0")
    on_branch = relnotes.next_version(repo=repo.path, offline=True, to_ref="release/1.0")
    assert (on_branch.version, [each.code for each in on_branch.warnings]) == (
        "v1.0.1",
        ["breaking-in-patch"],
    )

    repo.commit("fix: close the tap")
    assert next_of(repo) == "v1.1.1"
    repo.git("branch", "release/1.1", "v1.1.0")
    assert next_of(repo) == "v1.2.0"
    repo.branch("release/1.2")
    assert next_of(repo) == "v1.2.0"
    repo.tag("v1.2.0rc1")
    repo.switch("main")
    repo.commit("fix: stop the drip")
    assert next_of(repo) == "v1.3.0"


@pytest.mark.parametrize("tag", ["2024.10.1", "v25.06.00", "23.3"])
def test_for_calver_it_cannot_tell(repo, run, tag):
    repo.commit("Start", tag=tag)
    repo.commit("feat: add a spout")
    result = run("next", "-C", repo.path, "--offline")
    assert (result.exit_code, result.stdout, "CalVer" in result.stderr) == (2, "", True)


def test_stdout_holds_the_version_alone_or_nothing(repo, run):
    repo.commit("Start", tag="v1.0.0")
    nothing = run("next", "-C", repo.path, "--offline")
    assert (nothing.exit_code, nothing.stdout, "Nothing to release" in nothing.stderr) == (1, "", True)
    assert json.loads(run("next", "-C", repo.path, "--offline", "--format", "json").stdout)["version"] is None
    repo.commit("feat: add a spout (#1)")
    result = run("next", "-C", repo.path, "--offline")
    assert (result.exit_code, result.stdout, "#1 is a feature" in result.stderr) == (0, "v1.1.0\n", True)
    assert run("next", "-C", repo.path, "--offline", "--bare").stdout == "1.1.0\n"


def test_a_package_has_its_own_version(repo):
    manifests = {f"crates/{name}/Cargo.toml": f'[package]\nname = "{name}"\n' for name in ("lid", "spout")}
    repo.commit("Start", {"Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n', **manifests})
    repo.tag("lid-1.2.0", "spout-0.3.0")
    repo.commit("feat!: hinge it on the left", {"crates/lid/src/lib.rs": "// left\n"})
    assert (next_of(repo, package="lid"), next_of(repo, package="spout")) == ("lid-2.0.0", None)


@pytest.mark.parametrize(
    ("bump", "tag", "expected"),
    [("minor", "v1.0.0", "v1.1.0"), ("patch", "v1.0.0", "v1.0.1"), ("major", "v0.3.0", "v1.0.0")],
)
def test_a_changeset_outranks_the_title_unless_it_was_reverted(repo, bump, tag, expected):
    def changeset(name, bump):
        return {f".changeset/{name}.md": f'---\n"kettle": {bump}\n---\n\nA {name}.\n', f"{name}.js": name}

    repo.commit("Start", {"package.json": '{"name": "kettle"}', ".changeset/config.json": "{}"}, tag=tag)
    repo.commit("feat: add a lid (#1)" if bump == "patch" else "chore: tidy (#1)", changeset("lid", bump))
    repo.revert(repo.commit("Add a timer (#2)", changeset("timer", "major")))
    assert next_of(repo) == expected


@pytest.mark.parametrize(
    ("kind", "expected"), [("breaking", "v2.0.0"), ("feature", "v1.1.0"), ("bugfix", "v1.0.1"), ("doc", None)]
)
def test_a_note_with_no_change_counts_by_its_type(repo, kind, expected):
    repo.commit("Start", tag="v1.0.0")
    repo.commit("docs: add a changelog note (#1)", {f"changes/+tea.{kind}.md": "Tea."})
    assert next_of(repo) == expected


def test_a_pre_release_that_nobody_asked_for_is_explained(repo):
    repo.commit("Start", tag="1.0.0")
    repo.commit("Open the next version", tag="1.1.0.dev0")
    repo.commit("feat!: drop gas")
    found = relnotes.next_version(repo=repo.path, offline=True)
    assert found.version == "2.0.0.dev0"
    assert found.explanation.endswith("Like 1.1.0.dev0 it is a pre-release; --final gives 2.0.0")


def test_a_branch_for_one_major_version_allows_a_minor_release_at_most(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.branch("release/1.x")
    repo.commit("feat!: drop gas (#1)")
    found = relnotes.next_version(repo=repo.path, offline=True)
    assert (found.version, [each.code for each in found.warnings]) == ("v1.1.0", ["breaking-in-minor"])
