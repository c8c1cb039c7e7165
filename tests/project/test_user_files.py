"""Files as people save them give the same result, or a message with the place and the cause."""

import codecs
import dataclasses

import pytest

from relnotes import InputError
from relnotes.classify.categories import Rule, Signs, load_categories
from relnotes.formats.yaml import load_yaml
from relnotes.storage.defaults import builtin_categories

CONFIG = "project: Möwe 1.10\ncite: original\n"


@pytest.fixture
def released(repo):
    repo.commit("fix: a (#1)", tag="v1.0.0")
    return repo


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("config.yaml", codecs.BOM_UTF8 + CONFIG.encode()),
        ("config.yaml", CONFIG.replace("\n", "\r\n").encode()),
        ("config.yaml", CONFIG.replace("\n", "\r\n").encode("utf-16")),
        ("config.yaml", CONFIG.encode("utf-16-le")),
        ("config.yaml", f"---\nschema: 1\n{CONFIG}pins:\n...\n".encode()),
        ("config.yml", CONFIG.rstrip().encode()),
    ],
)
def test_saved_forms_read_alike(released, name, data):
    released.write({f".relnotes/{name}": data})
    release = released.draft("v1.0.0")
    assert (release.project, release.style.cite) == ("Möwe 1.10", "original")


@pytest.mark.parametrize("text", ["", "\n", "# nothing yet\n", "---\n"])
@pytest.mark.parametrize(
    "name", ["config.yaml", "categories.yaml", "known-issues.yaml", "releases/v1.0.0.yaml"]
)
def test_an_empty_file_is_no_file(released, name, text):
    clean = released.notes("v1.0.0")
    released.write({f".relnotes/{name}": text})
    assert released.notes("v1.0.0") == clean


def test_scalars_stay_text():
    data = load_yaml("a: 1.10\n1.10: 1234e56\nb: [2024-01-02, on, ~]\n", "f").data
    assert data == {"a": "1.10", "1.10": "1234e56", "b": ["2024-01-02", "on", None]}


def test_anchors_and_merge_keys_work():
    assert load_yaml("a: &x {k: 1, m: 2}\nb: {<<: *x, m: 3}\n", "f").data["b"] == {"k": "1", "m": "3"}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("project: a\nshiped: mark\n", r"config.yaml:2: unknown key 'shiped'\s+Did you mean 'shipped'"),
        (
            "\ncite: neither\n",
            r"config.yaml:2: cite: expected 'original', 'backport' or 'both', not 'neither'",
        ),
        ("project: a\nproject: b\n", r":2: the key 'project' is repeated; it was first on line 1"),
        ("project: [a\ncite: both\n", r":\d: not valid YAML"),
        ("a:\n\t- b\n", r":2: not valid YAML"),
        ("- a\n", r":1: expected `key: value` lines"),
        ("schema: 2\n", r"reads schema 1, not 2; upgrade"),
        ("project: Gull #12 edition\n", r":1: the rest of this line would be read as a comment"),
        ("project: #12\n", r":1: the rest of this line would be read as a comment"),
        ("ignore_warnings:\n  - #12\n", r":2: the rest of this line would be read as a comment"),
        ("ignore_warnings: [#12]\n", r"(?s):1: .*starts a comment"),
        ("a:\n  #12: {hide: x}\n", r":2: this key would be read as a comment"),
        ("a: 1\n<<<<<<< ours\n", r":2: the file has merge conflict markers"),
        ("project: a\n---\nproject: b\n", r":3: the file holds a second YAML document"),
        (b"\nproject: M\xf6we\n", r":2: byte 0xf6 is not valid UTF-8"),
        ("project: a\x00\n", r":1: not valid YAML"),
        ("%YAML 1.3\n---\nproject: a\n", r"not valid YAML"),
        ('project: "\\U99999999"\n', r"not valid YAML"),
        ("```yaml\nproject: a\n```\n", r"Remove the Markdown fence"),
        ("a: &a [*a]\n", r"names no finished anchor"),
        pytest.param("a: " + "[" * 100_000, r"nested deeper than the limit", id="deep"),
        pytest.param(BOMB, r"more than the limit of 1,000,000 values", id="aliases"),
        pytest.param("#" * (16 * 2**20 + 1), r"larger than the limit of 16 MiB", id="large"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(released, data, message):
    released.write({".relnotes/config.yaml": data})
    with pytest.raises(InputError, match=message):
        released.draft("v1.0.0")


def test_two_spellings_of_one_file_are_refused(released):
    released.write({".relnotes/config.yaml": "", ".relnotes/config.yml": ""})
    with pytest.raises(InputError, match=r"both config\.yaml and config\.yml exist"):
        released.draft()


def test_config_comes_from_a_folder_or_a_commit(released, tmp_path):
    released.commit("settings", {".relnotes/config.yaml": "project: Committed\n"})
    released.git("checkout", "-q", "v1.0.0")
    assert released.draft().project is None
    assert released.draft(config="main:.relnotes").project == "Committed"
    (tmp_path / "config.yaml").write_text("project: Elsewhere\n")
    assert released.draft(config=tmp_path).project == "Elsewhere"
    for wrong in ("main:nowhere", "nowhere", "nobranch:.relnotes"):
        with pytest.raises(InputError, match=r"nowhere|nobranch"):
            released.draft(config=wrong)


def test_a_repositorys_link_cannot_pull_in_an_outside_file(released, tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    (released.path / ".relnotes/templates").mkdir(parents=True)
    (released.path / ".relnotes/templates/default.md.j2").symlink_to(tmp_path / "secret")
    with pytest.raises(InputError, match="leads out of the repository"):
        released.notes()


def test_a_repositorys_link_cannot_send_a_write_outside(released, run, tmp_path):
    (tmp_path / "outside").mkdir()
    (released.path / ".relnotes").mkdir()
    (released.path / ".relnotes/releases").symlink_to(tmp_path / "outside")
    result = run("curate", "v1.0.0", "-C", released.path, "--offline")
    assert (result.exit_code, list((tmp_path / "outside").iterdir())) == (2, [])


@pytest.mark.parametrize("preset", [None, "inference"])
def test_the_builtin_rules_are_what_validation_would_give(preset):
    builtin = load_yaml(builtin_categories(), "built-in")
    unchecked = load_categories(builtin, load_yaml("", "none"), preset)
    assert unchecked == load_categories(builtin, load_yaml("schema: 1", "user"), preset)


def test_a_model_is_frozen_and_compares_by_value():
    one, same, other = Signs(labels=("bug",)), Signs(labels=("bug",)), Signs(labels=("fix",))
    assert one == same != other
    assert len({one, same, other}) == 2
    assert one != Rule(labels=("bug",))
    with pytest.raises(dataclasses.FrozenInstanceError):
        one.labels = ()
