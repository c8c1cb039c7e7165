import os
import shutil
import subprocess
import sys
from pathlib import Path

import jinja2

from relnotes.render import templates
from relnotes.storage import defaults


def test_no_draft_parses_the_builtin_rules_and_a_second_compiles_no_template(repo):
    repo.commit("fix: mend the door (#1)", tag="v1.0.0")
    main = "from relnotes.cli import main; main(['draft', 'v1.0.0', '--offline', '--no-api'])"
    no_yaml = "import sys; sys.modules['ruamel.yaml'] = None; " + main
    no_compiler = "import jinja2; jinja2.Environment.compile = None; " + no_yaml
    first, second = (
        subprocess.run([sys.executable, "-c", code], cwd=repo.path, capture_output=True, check=True).stdout
        for code in (no_yaml, no_compiler)
    )
    assert b"Mend the door" in first
    assert second == first


def test_an_edit_of_the_builtin_rules_counts_before_they_are_parsed_again(repo, monkeypatch):
    repo.commit("fix: mend the door (#1)", tag="v1.0.1")
    edited = defaults.builtin_categories().replace("title: Bug Fixes", "title: Repairs")
    monkeypatch.setattr(defaults, "builtin_categories", lambda: edited)
    assert "## Repairs" in repo.notes("v1.0.1")


def test_an_edited_template_is_compiled_again(repo):
    repo.commit("fix: mend the door (#1)", tag="v1.0.0")
    for word in ("One", "Two"):
        repo.write({".relnotes/templates/default.md.j2": word})
        assert repo.notes("v1.0.0") == f"{word}\n"


def test_damaged_templates_are_rebuilt(repo):
    repo.commit("fix: mend the door (#1)", tag="v1.0.0")
    notes, root = repo.notes("v1.0.0"), Path(os.environ["RELNOTES_CACHE_DIR"])
    saved = {file: file.read_bytes() for file in (root / "templates").glob("[!.]*")}
    assert saved
    for file, data in saved.items():
        file.write_bytes(data[: len(data) // 2])
    assert repo.notes("v1.0.0") == notes
    assert all(len(file.read_bytes()) > len(data) // 2 for file, data in saved.items())


def test_another_installations_templates_are_not_run(repo, monkeypatch, tmp_path):
    repo.commit("fix: mend the door (#1)", tag="v1.0.0")
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(templates, "__file__", shutil.copy2(templates.__file__, tmp_path))
        elsewhere.setattr(
            jinja2.Environment, "_parse", lambda env, *_: jinja2.parser.Parser(env, "Theirs").parse()
        )
        assert repo.notes("v1.0.0") == "Theirs\n"
    assert "Mend the door" in repo.notes("v1.0.0")
