"""What Key Dependencies shows, and what `pins check` and `pins history` say with few or no settings."""

import pytest

from relnotes import check_pins
from tests.features.pins.test_found import between, rows


def shown(release):
    return [pin.name for pin in release.pins if not pin.folded]


def test_an_engine_has_one_row_above_a_crowd_of_floors(repo):
    def files(version, more=""):
        floors = [f"lib{n}>=12.{version}" for n in range(20)]
        extra = f"swiftserve = ['swiftserve==0.{version}'{more}]"
        return {
            "pyproject.toml": f"[project]\ndependencies = {floors}\n[project.optional-dependencies]\n{extra}\n"
        }

    release = between(repo, files(1), files(2, """, 'swiftserve==0.2; os_name == "nt"'"""))
    assert [pin.folded for pin in release.pins if pin.name == "swiftserve"] == [False]


def test_a_variable_that_names_a_chip_is_no_dependency(repo):
    def files(n):
        return {"Dockerfile": f"FROM scratch\nARG SOC_VERSION=zenith9{n}0b1\nARG KIT_VERSION=cu12{n}\n"}

    assert shown(between(repo, files(1), files(2))) == ["KIT_VERSION"]


def test_tools_and_transitive_pins_are_folded(repo):
    def files(v):
        return {
            "requirements.txt": f"ferry=={v}\nblack=={v}\ntwine=={v}\npicture>={v}  # CVE-2000-1\n",
            "requirements/quality.txt": f"checker=={v}\n",
            "requirements/all.txt": f"ferry=={v}  # via -r all.in\nsix=={v}  # via -r base.txt\n",
            "Dockerfile": f"ARG UV_VERSION={v}\n",
            "pyproject.toml": f"[project]\ndependencies = ['sphinx>={v}']\n"
            f"[tool.uv]\noverride-dependencies = ['deep>={v}']\n",
        }

    assert shown(between(repo, files(1), files(2))) == ["ferry", "sphinx"]


@pytest.mark.parametrize(
    ("asked", "expected"), [("Ferry>=1.2", ("Ferry", "*", ">=1.2")), ("Ferry", ("ferry", "1.1", "1.2"))]
)
def test_a_compiled_pin_is_folded_where_its_requirement_moved(repo, asked, expected):
    def files(requirement, version):
        compiled = f"ferry=={version}\n    # via -r requirements/base.in\n"
        return {"requirements/base.in": requirement, "requirements/base.txt": compiled}

    release = between(repo, files("Ferry", "1.1"), files(asked, "1.2"))
    assert [(pin.name, pin.old, pin.new) for pin in release.pins if not pin.folded] == [expected]
    assert ("ferry", "1.1", "1.2") in rows(release)


def test_the_variants_of_an_image_are_one_row(repo):
    def files(version, python, *chips):
        return {f"Dockerfile.{chip}": f"FROM acme/kit:{version}-{chip}-py{python}\n" for chip in chips}

    release = between(repo, files("8.5.1", "3.11", "a2", "a3"), files("9.1.0", "3.12", "a2", "a3", "a5"))
    assert rows(release) == [("acme/kit", "8.5.1-*-py3.11", "9.1.0-*-py3.12")]
    assert (release.pins[0].direction, release.pins[0].numbers) == ("upgraded", (2,))


def test_control_text_in_a_pin_is_made_harmless(repo):
    release = between(repo, {"Dockerfile": ""}, {"Dockerfile": 'ARG A_TAG="2\x1b\u202e##[error]x"\n'})
    assert rows(release) == [("A_TAG", None, "2 ## [error]x")]


@pytest.mark.parametrize(
    ("tag", "codes"),
    [
        ("v0.5.19-cu130-runtime", ["pin-requires"]),
        ("v0.5.8.post1-cu130", []),
        ("0.5.10rc1_rocm7", ["pin-requires"]),
        (f"v0.6@sha256:{'a' * 64}", ["pin-requires"]),
        ("nightly-20260101", ["pin-not-comparable"]),
    ],
)
def test_requires_compares_the_version_inside_a_tag(repo, tag, codes):
    rule = "requires:\n  - then: {pin: acme/serve, is: '<0.5.9'}\n"
    repo.commit("Start", {"Dockerfile": f"FROM acme/serve:{tag}\n", ".relnotes/config.yaml": rule})
    result = check_pins(repo=repo.path, offline=True)
    assert [each.code for each in (*result.problems, *result.warnings)] == codes


@pytest.mark.parametrize(("source", "link"), [("VERSION", "VERSION"), ("kit/VERSION", "kit")])
@pytest.mark.parametrize("ref", [None, "HEAD"])
def test_a_link_as_a_source_is_named(repo, source, link, ref):
    (repo.path / link).symlink_to("real")
    repo.git("add", link)
    repo.commit(
        "Start",
        {"real": "1\n", ".relnotes/config.yaml": f"pins: [{{name: a, sources: [{{file: {source}}}]}}]"},
    )
    (problem,) = check_pins(ref, repo=repo.path, offline=True).problems
    assert f"{link}: it is a symbolic link" in problem.message


def test_a_config_and_the_recipes_that_it_names_must_agree(repo):
    named = {
        "ok": "a.yaml",
        "bad": "b.yaml",
        "alias": "c.yaml",
        "one": "v.yaml:override_x",
        "two": "v.yaml:override_y",
    }
    catalog = "".join(
        f"{key}:\n  image: acme/serve:v1\n  env: [FILE=recipes/{file}]\n" for key, file in named.items()
    )
    files = {
        "runs.yaml": catalog,
        "deprecated/runs.yaml": catalog,
        "compose.yaml": "web: {image: 'acme/serve:v1', extends: {file: slurm-recipes/b.yaml}}\n",
        "slurm-recipes/a.yaml": "model: {container: 'mirror.example#acme/serve:v1'}\nproxy: {image: 'relay:2'}\n",
        "slurm-recipes/b.yaml": "model:\n  container: acme/serve:v2\n",
        "slurm-recipes/c.yaml": "model: {container: serve}\n",
        "slurm-recipes/v.yaml": "base: {model: {container: 'acme/serve:v1'}}\noverride_x: {name: x}\n"
        "override_y: {model: {container: 'acme/serve:v3'}}\n",
    }
    repo.commit("Start", files)
    bad, two = check_pins(repo=repo.path, offline=True).problems
    assert bad.message == (
        "bad runs acme/serve:v1 in runs.yaml:5, but names slurm-recipes/b.yaml:2, which says acme/serve:v2"
    )
    assert (two.code, [*map(str, two.locations)]) == ("pin-drift", ["runs.yaml:14", "slurm-recipes/v.yaml:3"])


def test_history_fits_a_terminal_with_the_pins_that_moved_first(repo, run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    steady = "".join(f"a-steady-library-{n}==1\n" for n in range(20))
    for minor, version in enumerate((1, 1, 2)):
        repo.commit(
            "bump", {"requirements.txt": f"{steady}zebra=={version}\n# {minor}\n"}, tag=f"v1.{minor}.0"
        )
    lines = run("pins", "history", "-C", repo.path, "--offline").stdout.splitlines()
    assert lines[:5] == [
        "zebra",
        "  v1.2.0            2",
        "  v1.0.0 to v1.1.0  1",
        "",
        "Unchanged from v1.0.0 to v1.2.0",
    ]
    assert max(map(len, lines)) <= 80
