"""`categories.yaml`: the sections of the notes, and the rules that fill them."""

from typing import Any

from pydantic import Field

from relnotes.config.base import FileModel, Many, Model, Pattern, suggest, validate
from relnotes.config.spellings import BackportSpelling, RevertSpelling
from relnotes.errors import InputError
from relnotes.formats.yaml import YamlDocument

KEEP = "..."
"""In a user's list, stands for the built-in items."""


class Rule(Model):
    """Matches a change if any one of its parts does."""

    labels: Many[str] = Field((), description="Label names; `*` matches any text.")
    prefixes: Many[str] = Field((), description="Title prefixes: the `fix` of `fix:`, `[fix]` or `FIX:`.")
    paths: Many[str] = Field((), description="Globs. Every changed file must match one.")
    keywords: Many[Pattern] = Field((), description="Searched for in the title, after its prefixes.")
    body: Many[Pattern] = Field((), description="Searched for in the body.")
    authors: Many[str] = Field((), description="Logins or names.")


class CategoryRule(Rule):
    title: str | None = Field(None, description="The section's heading.")


class Flags(Model):
    breaking: Rule = Field(default_factory=Rule)
    deprecation: Rule = Field(default_factory=Rule)
    security: Rule = Field(default_factory=Rule)


class Categories(FileModel):
    order: Many[str] = Field((), description="The categories whose sections come first.")
    categories: dict[str, CategoryRule] = Field(default_factory=dict)
    noise: dict[str, Rule] = Field(default_factory=dict, description="Changes that no section announces.")
    flags: Flags = Field(default_factory=Flags)
    bots: Many[Pattern] = Field((), description="Searched for in an author's name, address and login.")
    backports: dict[str, BackportSpelling] = Field(default_factory=dict)
    reverts: dict[str, RevertSpelling] = Field(default_factory=dict)
    presets: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="Named sets of overrides, each in the format of this file."
    )


def load_categories(builtin: YamlDocument, user: YamlDocument, preset: str | None) -> Categories:
    """The built-in rules, overridden by the preset and then by the user's file."""
    data = builtin.data
    if preset is not None:
        presets = validate(
            Categories, YamlDocument(user.file, _overlay(data, user.data or {}), user.lines)
        ).presets
        if preset not in presets:
            raise InputError(f"there is no preset '{preset}'", hint=suggest(preset, list(presets)))
        data = _overlay(data, presets[preset])
    return validate(Categories, YamlDocument(user.file, _overlay(data, user.data or {}), user.lines))


def _overlay(base: Any, over: Any) -> Any:
    if isinstance(over, list):
        kept = base if isinstance(base, list) else []
        return [item for value in over for item in (kept if value == KEEP else [value])]
    if not isinstance(over, dict):
        return base if over is None else over
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in over.items():
        if value == "off" and isinstance(merged.get(key), dict):
            del merged[key]
        else:
            merged[key] = _overlay(merged.get(key), value)
    return merged
