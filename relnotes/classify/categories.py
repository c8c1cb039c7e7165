"""`categories.yaml`: the sections of the notes, and the rules that fill them."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

from relnotes.errors import InputError
from relnotes.formats.fields import After, Many, Pattern, setting
from relnotes.formats.schema import FileModel, Model, suggest, trusted, validate
from relnotes.formats.yaml import KeyPath, YamlDocument
from relnotes.history.spelling_schema import BackportSpelling, RevertSpelling

KEEP = "..."
"""In a user's list, stands for the built-in items."""
OTHER = "other"

SignKind = Literal[
    "labels", "prefixes", "scopes", "authors", "paths", "touches", "keywords", "patterns", "body"
]

_REGEX_SYNTAX = re.compile(r"[\\|()\[\]{}?*$]")


def _plain(keyword: str) -> str:
    if _REGEX_SYNTAX.search(keyword) or not any(map(str.isalnum, keyword)):
        raise ValueError(f"'{keyword}' is not a word or a phrase; a regular expression goes under `patterns`")
    return keyword


Keyword = Annotated[str, After(_plain)]


class Signs(Model):
    """Matches a change that shows any one of these. Case never matters."""

    labels: Many[str] = setting((), description="Label names; `*` matches any text.")
    prefixes: Many[str] = setting(
        (), description="Title prefixes: the `fix` of `fix:`, `[fix]` or `FIX:`, or a leading emoji."
    )
    scopes: Many[str] = setting((), description="The `ucx` of `fix(ucx):`, `[Fix][UCX]` or `ucx:`.")
    authors: Many[str] = setting((), description="Logins or names, with or without `[bot]`.")
    paths: Many[str] = setting((), description="Globs. Every changed file must match one.")
    touches: Many[str] = setting((), description="Globs. At least one changed file must match one.")
    keywords: Many[Keyword] = setting(
        (),
        description="Whole words or phrases of the title, also with -s, -ed or -ing. "
        "With `^` in front, only at its start.",
    )
    patterns: Many[Pattern] = setting((), description="Searched for in the title, after its prefixes.")
    body: Many[Pattern] = setting((), description="Searched for in the description and the commit messages.")


class CategoryRule(Signs):
    title: str | None = setting(
        None, description="The section's heading. Categories with the same title share a section."
    )


class Rule(Signs):
    """Signs with conditions. With no sign of its own, it matches every change that meets them."""

    among: Many[str] = setting((), description="Only for changes that are so far in one of these categories.")
    decided_by: Many[SignKind] = setting(
        (), description="Not for changes that another kind of sign has placed."
    )
    min_files: int = setting(0, ge=0, description="Only for changes to at least this many files.")
    diff: Literal["versions", "own-version"] | None = setting(
        None,
        description="For a noise rule. `versions`: not if source code changed in more than a version. "
        "`own-version`: and only if the project itself gets the version in the title.",
    )
    only_if: Signs | None = setting(None, description="Further signs, of which the change must show one.")
    unless: Signs | None = setting(None, description="Signs that exempt a change.")


class MoveRule(Rule):
    category: str = setting(description="Where a matching change goes.")


class Flags(Model):
    breaking: Rule | None = setting(None, description="Listed under Breaking Changes, and never noise.")
    deprecation: Rule | None = setting(None, description="Listed under Deprecations.")
    security: Rule | None = setting(None, description="Listed under Security.")
    highlight: Rule | None = setting(None, description="Gets a highlight of its own, and is never noise.")


class TitleSettings(Model):
    tickets: Many[Pattern] = setting((), description="A tag that one of these matches whole is a ticket.")
    ignored_tags: Many[Pattern] = setting((), description="A tag that one of these matches whole is dropped.")
    ambiguous: dict[str, dict[str, Pattern]] = setting(
        default_factory=dict,
        description="For a prefix with several meanings, the prefixes that it may stand for. "
        "The first whose pattern the title has is meant.",
    )
    lowercase: Many[str] = setting((), description="Names that get no capital at the start of a summary.")


class HighlightSettings(Model):
    small_release: int = setting(
        15, ge=0, description="With no more listed changes than this, each gets a bullet of its own."
    )
    words: int = setting(
        1500, ge=0, description="About how many words a larger release's drafted bullets get."
    )
    most_bullets: int = setting(48, ge=1, description="The most drafted bullets, but for a patch release.")
    most_cited: int = setting(4, ge=1, description="The most changes that a drafted bullet tells.")
    omit: Many[str] = setting((), description="Categories that get no drafted bullets in a larger release.")
    spare: Many[str] = setting((), description="Categories that get some only where all else fits.")
    skip: dict[str, Rule] = setting(
        default_factory=dict, description="Changes too minor for the highlights of a larger release."
    )
    themes: dict[str, Rule] = setting(
        default_factory=dict, description="Subjects to group by, beside those that are found, by name."
    )


class CategoriesFile(FileModel):
    order: Many[str] = setting((), description="The categories whose sections come first.")
    categories: dict[str, CategoryRule] = setting(
        default_factory=dict,
        description="By name. Of two that a change's labels or paths fit, the first wins.",
    )
    rules: dict[str, MoveRule] = setting(
        default_factory=dict, description="Applied in order after the categories; each may move a change."
    )
    noise: dict[str, Rule] = setting(default_factory=dict, description="Changes that no section announces.")
    flags: Flags = setting(default_factory=Flags, description="What a change can be, whatever its category.")
    unshipped: Signs = setting(
        default_factory=Signs, description="Changes that users never run. Wording alone gives them no flag."
    )
    label_groups: Many[str] = setting(
        (), description="With `kind` here, the label `kind/bug` counts as `bug`."
    )
    titles: TitleSettings = setting(default_factory=TitleSettings, description="How titles are cleaned.")
    highlights: HighlightSettings = setting(
        default_factory=HighlightSettings, description="How highlights are drafted."
    )
    use_release_yml: bool = setting(True, description="Whether `.github/release.yml` is honoured.")
    bots: Many[Pattern] = setting((), description="Searched for in an author's name, address and login.")
    backports: dict[str, BackportSpelling] = setting(
        default_factory=dict, description="How a backport names its original."
    )
    reverts: dict[str, RevertSpelling] = setting(
        default_factory=dict, description="How a revert or a re-landing names its target."
    )
    presets: dict[str, dict[str, Any]] = setting(
        default_factory=dict, description="Named sets of overrides, each in the format of this file."
    )


class Categories(CategoriesFile):
    """The rules in force, which remember what was there before the user's file."""

    before_user: dict[str, Any]

    def inherited(self, *path: str) -> Any:
        """The plain data at `path` before the user's file was applied, or None."""
        value: Any = self.before_user
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value


def load_categories(
    builtin: YamlDocument,
    user: YamlDocument,
    preset: str | None,
    release_yml: Callable[[Categories], dict[str, Any]] | None = None,
) -> Categories:
    """The built-in rules, overridden by the preset, by what `release_yml` gives, and by the user's file."""
    inherited, own = builtin.data, user
    if preset is not None:
        theirs = _own_presets(user)
        names = list(builtin.data["presets"] | theirs)
        if preset not in names:
            raise InputError(f"there is no preset '{preset}'", hint=suggest(preset, names))
        inherited = _overlay(inherited, builtin.data["presets"].get(preset))
        if isinstance(theirs.get(preset), dict):
            own = _with_own_preset(user, preset)
    categories = _apply(inherited, own)
    if release_yml and categories.use_release_yml and (overrides := release_yml(categories)):
        categories = _apply(_overlay(inherited, overrides), own, is_builtin=False)
    _check_names(categories, own)
    return categories


def _own_presets(user: YamlDocument) -> dict[str, Any]:
    presets = user.data.get("presets") if isinstance(user.data, dict) else None
    return presets if isinstance(presets, dict) else {}


def _with_own_preset(user: YamlDocument, preset: str) -> YamlDocument:
    """What the user's file says under the preset's name is the user's too, and its faults keep their lines."""
    lines = {path[2:]: line for path, line in user.lines.items() if path[:2] == ("presets", preset)}
    data = _overlay(user.data, user.data["presets"][preset], final=False)
    return YamlDocument(user.file, data, user.lines | lines)


def _apply(inherited: dict[str, Any], user: YamlDocument, *, is_builtin: bool = True) -> Categories:
    if is_builtin and user.data is None:
        rules = trusted(CategoriesFile, inherited)
    else:
        _check_switches(inherited, user.data, user, ())
        rules = validate(CategoriesFile, YamlDocument(user.file, _overlay(inherited, user.data), user.lines))
    return Categories(**vars(rules), before_user=inherited)


def _check_switches(base: Any, over: Any, user: YamlDocument, path: KeyPath) -> None:
    """`off` must name something that is on."""
    if isinstance(base, dict) and isinstance(over, dict) and path != ("presets",):
        named = [key for key, value in base.items() if isinstance(value, dict)]
        for key, value in over.items():
            if value == "off" and key not in base and path and len(named) == len(base):
                raise user.error((*path, key), f"there is no '{key}' to turn off", suggest(key, named))
            _check_switches(base.get(key), value, user, (*path, key))


def _overlay(base: Any, over: Any, *, final: bool = True) -> Any:
    """Unless `final`, the result is itself to be laid over something, so `...` and `off` stay in it."""
    if isinstance(over, list):
        kept = base if isinstance(base, list) else [] if final else [KEEP]
        return [item for value in over for item in (kept if value == KEEP else [value])]
    if not isinstance(over, dict):
        return base if over is None else over
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in over.items():
        if final and value in ("off", "false") and isinstance(merged.get(key), dict):
            del merged[key]
        elif key == "presets" and isinstance(value, dict):
            merged[key] = (merged.get(key) or {}) | value
        else:
            merged[key] = _overlay(merged.get(key), value, final=final)
    return merged


def _check_names(categories: Categories, user: YamlDocument) -> None:
    if OTHER not in categories.categories:
        raise user.error(("categories", OTHER), "'other' cannot be off: it holds what no rule places")
    known = [*categories.categories, *categories.inherited("categories")]
    for path, name in _category_names(categories):
        if name not in known:
            raise user.error(
                path, f"there is no category '{name}'", suggest(name, list(categories.categories))
            )


def _category_names(categories: Categories) -> Iterator[tuple[KeyPath, str]]:
    yield from ((("order", index), name) for index, name in enumerate(categories.order))
    yield from ((("rules", name, "category"), rule.category) for name, rule in categories.rules.items())
    for parent, rules in (
        (("rules",), categories.rules),
        (("noise",), categories.noise),
        (("flags",), vars(categories.flags)),
        (("highlights", "skip"), categories.highlights.skip),
        (("highlights", "themes"), categories.highlights.themes),
    ):
        for key, rule in rules.items():
            yield from (((*parent, key, "among"), name) for name in (rule.among if rule else ()))
