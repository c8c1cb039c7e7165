"""Pins that are found with no settings."""

import json
import subprocess
import sys

import pytest

from relnotes.features.pins.in_draft import moved_pins
from relnotes.project.project import Project

REQUIREMENTS = "requirements.txt"


def rows(release):
    return [(pin.name, pin.old, pin.new) for pin in release.pins if pin.changed]


def between(repo, before, after, **options):
    repo.commit("feat: start (#1)", before, tag="v1.0.0")
    repo.commit("build: move pins (#2)", after, tag="v1.1.0")
    return repo.draft("v1.1.0", **options)


def package(name, version="1.0.0", **dependencies):
    return json.dumps({"name": name, "version": version, "dependencies": dependencies}, indent=2)


def test_changed_added_and_removed(repo):
    release = between(repo, {REQUIREMENTS: "ferry==1.2\nloom<3\n"}, {REQUIREMENTS: "weave==1\nFerry==1.20\n"})
    assert rows(release) == [("Ferry", "1.2", "1.20"), ("loom", "<3", None), ("weave", None, "1")]
    ferry = release.pins[0]
    assert [*map(str, ferry.old_locations + ferry.locations)] == ["requirements.txt:1", "requirements.txt:2"]
    assert {pin.numbers for pin in release.pins} == {(2,)}


def test_a_chain_is_one_row_and_an_undone_bump_is_none(repo):
    def bump(number, ferry, loom):
        return repo.commit(f"build: bump (#{number})", {REQUIREMENTS: f"ferry=={ferry}\nloom=={loom}\n"})

    bump(1, "0.6.6", "1")
    repo.tag("v1.0.0")
    repo.revert(bump(2, "0.7.0", "1"))
    bump(3, "0.6.7", "1")
    bump(4, "0.6.7", "2")
    bump(5, "0.6.8", "2")
    repo.branch("topic")
    bump(99, "0.6.9", "1")
    repo.git("commit", "--amend", "-m", "bump ferry")
    repo.switch("main")
    repo.merge("topic", "Merge pull request #6 from acme/topic\n\nBump ferry")
    direct = repo.commit("bump again", {REQUIREMENTS: "ferry==0.6.10\nloom==1\n"})
    (ferry,) = repo.draft().pins
    assert (ferry.old, ferry.new, ferry.numbers, ferry.commits) == ("0.6.6", "0.6.10", (3, 5, 6), (direct,))


def test_bumps_that_only_catch_up_with_a_patch_release_are_not_named(repo):
    repo.commit("start", {REQUIREMENTS: "ferry==0.1\n"}, tag="v1.0.0")
    repo.branch("release/1.0")
    repo.commit("build: take the fix (#1)", {REQUIREMENTS: "ferry==0.3\n"}, tag="v1.0.1")
    repo.switch("main")
    for minor in (2, 3, 4, 5):
        repo.commit(f"build: bump to 0.{minor} (#{minor})", {REQUIREMENTS: f"ferry==0.{minor}\n"})
    (ferry,) = repo.draft("v1.1.0").pins
    assert (ferry.old, ferry.new, ferry.numbers) == ("0.3", "0.5", (4, 5))


def test_each_image_of_one_file_names_its_own_pull_request(repo):
    text = "a:\n  image: acme/serve:{}\nb:\n  image: acme/serve:{}\n"
    repo.commit("feat: start (#1)", {"runs.yaml": text.format(1, 2)}, tag="v1.0.0")
    repo.commit("build: a (#2)", {"runs.yaml": text.format(2, 2)})
    repo.commit("build: b (#3)", {"runs.yaml": text.format(2, 3)})
    assert [(p.old, p.new, p.numbers) for p in repo.draft().pins] == [("1", "2", (2,)), ("2", "3", (3,))]


def test_unrelated_configurations_are_not_paired(repo):
    before = {"runs.yaml": "a: {image: 'serve:1'}\nb: {image: 'serve:2'}\n"}
    release = between(repo, before, {"runs.yaml": "c: {image: 'serve:3'}\n"})
    assert [(pin.scope, pin.old, pin.new) for pin in release.pins] == [
        ("runs.yaml (a)", "1", None),
        ("runs.yaml (b)", "2", None),
        ("runs.yaml (c)", None, "3"),
    ]


def test_a_pin_that_moves_alike_is_one_row(repo):
    before, after = ({f"images/{n}/Dockerfile": f"FROM base:{v}\n" for n in "abc"} for v in (1, 2))
    (pin,) = between(repo, before, after).pins
    assert (pin.scope, len(pin.locations)) == ("3 files in images/", 3)


@pytest.mark.parametrize(
    "after",
    [
        {REQUIREMENTS: None, "app/requirements.txt": "ferry>=1,<2\n"},
        {REQUIREMENTS: None, "tests/requirements.txt": "ferry>=1,<2\n"},
        {REQUIREMENTS: None, "pyproject.toml": '[project]\ndependencies = ["ferry>=1,<2"]\n'},
        {REQUIREMENTS: "# why\nFerry <2, >=1\n"},
        {REQUIREMENTS: "ferry>=1,<2\r\n".encode("utf-16")},
        {REQUIREMENTS: "\ufeffferry>=1,<2\r\n"},
        {REQUIREMENTS: "# Zoë\nferry>=1,<2\n".encode("latin-1")},
    ],
)
def test_no_change(repo, after):
    release = between(repo, {REQUIREMENTS: "ferry>=1,<2\n"}, after)
    assert (release.pins, release.warnings) == ((), ())


def test_the_projects_own_version_and_packages_are_no_dependencies(repo):
    def files(version, **more):
        return {
            "package.json": package("kestrel", version),
            "packages/ui/package.json": package("@k/ui", version, **{"@k/core": version}, **more),
            "packages/core/package.json": package("@k/core", version),
            "packages/kit/package.json": package("@k/kit"),
            "Dockerfile": f"ARG VERSION={version}\nARG KESTREL_VERSION={version}\nARG FERRY_VERSION={version}\n",
            "deploy/pod.yaml": f"image: acme/kestrel-worker:v{version}\n",
            "deploy/Chart.yaml": f"name: stack\nversion: {version}\nappVersion: {version}\n",
        }

    release = between(repo, files("1.0.0"), files("1.1.0", **{"@k/kit": "1.0.0"}))
    assert rows(release) == [("FERRY_VERSION", "1.0.0", "1.1.0")]


def test_the_projects_name_is_read_from_an_unchanged_manifest(repo):
    def files(version):
        return {
            "Dockerfile": f"ARG KESTREL_REF={version}-x\n",
            "pod.yaml": f"image: acme/operator:{version}\n",
        }

    assert between(repo, {"package.json": package("kestrel"), **files("1.0.0")}, files("1.1.0")).pins == ()


def test_support_pins_and_a_long_tail_are_folded(repo):
    def files(version):
        return {
            REQUIREMENTS: f"zebra=={version}\n",
            "docs/requirements.txt": f"pages=={version}\n",
            "package.json": package("ui", **{f"lib{n:03}": version for n in range(120)}),
        }

    release = between(repo, files("1"), files("2"))
    shown = [pin.name for pin in release.pins if not pin.folded]
    assert (len(shown), shown[0], release.pins[-1].name) == (15, "zebra", "pages")
    notes = repo.notes("v1.1.0")
    assert "<summary>107 more dependency changes</summary>" in notes
    assert "`relnotes pins diff v1.0.0 v1.1.0` lists the other 7." in notes


def test_discovery_settings_and_paths(repo):
    before, after = (
        {f"{folder}/requirements.txt": f"{folder}=={v}\n" for folder in ("a", "b", "c", "d", "demo")}
        for v in (1, 2)
    )
    assert rows(between(repo, before, after, paths=["b"])) == [("b", "1", "2")]
    repo.write({".relnotes/config.yaml": "pin_discovery: {exclude: a, ignore: B*, fold: c, unfold: demo}\n"})
    assert {pin.name: pin.folded for pin in repo.draft("v1.1.0").pins} == {
        "c": True,
        "d": False,
        "demo": False,
    }
    repo.write({".relnotes/config.yaml": "pin_discovery: {enabled: false}\n"})
    assert repo.draft("v1.1.0").pins == ()


def test_a_broken_manifest_is_a_warning_and_removes_nothing(repo):
    before = {
        REQUIREMENTS: "ferry==1\n",
        "pyproject.toml": '[project]\ndependencies = ["loom"]\n',
        "go.mod": "?",
    }
    release = between(repo, before, {REQUIREMENTS: None, "pyproject.toml": '[project\n"ferry==1"\n'})
    (warning,) = release.warnings
    assert (release.pins, warning.code) == ((), "unreadable-manifest")
    assert warning.message.startswith("pyproject.toml:1: not valid TOML")


def test_a_binary_manifest_is_a_warning_and_removes_nothing(repo):
    release = between(repo, {"Dockerfile": "FROM base:1\n"}, {"Dockerfile": b"SEAL\0\xff\xfe"})
    assert (release.pins, [warning.code for warning in release.warnings]) == ((), ["unreadable-manifest"])


def test_a_submodule(repo):
    for digit, tag in (("1", "v1.0.0"), ("2", "v1.1.0")):
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},third_party/weave")
        repo.commit(f"build: move weave (#{digit})", {}, tag=tag)
    assert "| weave | third_party/weave | `111111111111` | `222222222222` | changed | #2 |" in repo.notes(
        "v1.1.0"
    )


def test_a_partial_clone_offline_warns(repo, tmp_path):
    between(repo, {REQUIREMENTS: "ferry==1\n"}, {REQUIREMENTS: "ferry==2\n"})
    release = repo.clone(tmp_path / "partial", "--filter=blob:none").draft("v1.1.0")
    assert release.pins == ()
    assert "unreadable-manifest" in {warning.code for warning in release.warnings}


def test_text_from_a_manifest_stays_text(repo):
    between(repo, {"package.json": package("ui")}, {"package.json": package("ui", **{"<b>|@x": "1 || `2`"})})
    assert r"| \<b\>\|`@x` | package.json | — | `` 1 \|\| `2` `` | added | #2 |" in repo.notes("v1.1.0")


def test_moved_pins_compares_any_two_commits(repo):
    between(repo, {REQUIREMENTS: "ferry==1\n"}, {REQUIREMENTS: "ferry==2\n"})
    project = Project(repo.path, offline=True)
    old, new = map(project.repository.resolve, ("v1.0.0", "v1.1.0"))
    assert [(pin.old, pin.new) for pin in moved_pins(project, old, new)] == [("1", "2")]


def test_a_release_with_no_manifest_imports_no_reader(repo):
    between(repo, {REQUIREMENTS: "ferry==1\n"}, {"a.py": ""})
    code = (
        "import sys, relnotes; relnotes.draft('v1.1.0', offline=True);"
        "print(*sorted(m for m in sys.modules if m.startswith('relnotes.features.pins.')))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=repo.path).split() == [
        f"relnotes.features.pins.{name}".encode() for name in ("in_draft", "paths", "records", "settings")
    ]


def test_show_does_not_call_a_variable_of_the_base_image_a_test_pin(repo, run):
    repo.commit("Start", {"Dockerfile": "ARG BASE_VERSION=1.0\nFROM acme/base:${BASE_VERSION}\n"})
    shown = run("pins", "show", "-C", repo.path, "--offline", "--format", "markdown").stdout
    main, _, folded = shown.partition("Folded in the notes:")
    assert "acme/base" in main
    assert "BASE_VERSION" in folded


@pytest.mark.parametrize(
    ("file", "text", "names"),
    [
        ("Dockerfile", "ARG LIBREF=@\nENV IMAGETAG=@ STORE_VER=@\n", ["IMAGETAG", "LIBREF", "STORE_VER"]),
        ("Dockerfile", "ARG HOME_HREF=@ ETAG=@ SERVER=@ UI_PREF=@\n", []),
        ("Dockerfile", "RUN ${PIP} install ferry==@ && $APT install tug==@\n", ["ferry"]),
        ("values.yaml", "proxy:\n  image:\n    name: relay\n    version: @\n", ["relay"]),
    ],
)
def test_less_usual_spellings_of_a_pin(repo, file, text, names):
    between(repo, {file: text.replace("@", "3.10")}, {file: text.replace("@", "3.20")})
    found = [(pin.name, pin.old, pin.new) for pin in repo.draft("v1.1.0").pins]
    assert found == [(name, "3.10", "3.20") for name in names]


def test_a_history_with_no_pins_says_so(repo, run):
    repo.commit("Start", tag="v1.0.0")
    result = run("pins", "history", "-C", repo.path, "--offline")
    assert (result.stdout, result.stderr) == ("", "No pins were found.\n")
