"""The built-in categories and templates."""

import hashlib
import json
from pathlib import Path

from relnotes.formats.yaml import YamlDocument, load_yaml

PARSED_RULES = Path(__file__).with_name("parsed_rules.json")
"""Written by docs/generate.py, as loading the YAML parser and running it would be a fifteenth of a draft."""
_RULES = "the built-in categories.yaml"


def defaults_folder() -> Path:
    """Inside the package in a wheel; at the top of the checkout otherwise."""
    package = Path(__file__).parent.parent
    packed = package / "_defaults"
    return packed if packed.is_dir() else package.parent


def builtin_template(name: str) -> str | None:
    folder = (defaults_folder() / "templates").resolve()
    path = (folder / name).resolve()
    # A template chooses the name that it includes, and may not read any other file.
    return path.read_text(encoding="utf-8") if path.is_relative_to(folder) and path.is_file() else None


def builtin_template_names() -> list[str]:
    return sorted(path.name for path in (defaults_folder() / "templates").glob("*.md.j2"))


def builtin_categories() -> str:
    return (defaults_folder() / "categories.yaml").read_text(encoding="utf-8")


def builtin_rules() -> YamlDocument:
    text = builtin_categories()
    parsed = json.loads(PARSED_RULES.read_bytes())
    is_current = parsed["sha256"] == _digest(text)
    return YamlDocument(_RULES, parsed["rules"] if is_current else load_yaml(text, _RULES).data, {})


def parsed_rules() -> str:
    """What `PARSED_RULES` should hold."""
    text = builtin_categories()
    return json.dumps({"sha256": _digest(text), "rules": load_yaml(text, _RULES).data}) + "\n"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
