"""The pin settings of `config.yaml`."""

import posixpath
import re
from typing import Annotated

from relnotes.formats.fields import After, Many, Pattern, setting
from relnotes.formats.patterns import lazy_pattern
from relnotes.formats.schema import Model, suggest

_OPERATOR = re.compile(r"\s*[<>=!~^]")
_TEXT_TEST = lazy_pattern(r"\s*(?P<operator>==|!=)?\s*(?P<version>[^\s<>=!~^,][^\s,]*)\s*")


def _from_the_root(path: str) -> str:
    path = posixpath.normpath(path.replace("\\", "/").lstrip("/"))
    if path.partition("/")[0] in (".", "..") or not path.isprintable():
        raise ValueError("expected a file's path from the repository's root")
    return path


def _is_a_test(test: str) -> str:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        if _TEXT_TEST.fullmatch(test) or (_OPERATOR.match(test) and SpecifierSet(test)):
            return test.strip()
    except InvalidSpecifier:
        pass
    raise ValueError(f"expected a version or a range such as '>=1.2,<2', not '{test}'")


class PinSource(Model):
    file: Annotated[str, After(_from_the_root)] = setting(
        description="A path or a glob, from the repository's root. With no `key` and no `pattern`, the "
        "version is the file's first line, or a submodule's commit."
    )
    key: Many[str] = setting(
        (),
        description="The path to a value in YAML, JSON or TOML. `*` stands for any text, and `{Name}` "
        "captures it as a column.",
    )
    pattern: Pattern | None = setting(
        None,
        description="A regular expression, searched in the key's value or else in the file. Its group "
        "`version` is the version, and other named groups become columns.",
    )


class DeclaredPin(Model):
    name: str = setting(min_length=1, description="The name in the notes.")
    scope: str | None = setting(None, description="What it applies to.")
    note: str | None = setting(None, description="Markdown, printed beside it.")
    table: str | None = setting(None, description="The title of a table that shows it even when unchanged.")
    sources: tuple[PinSource, ...] = setting(
        (), description="Where it is written. The first that matches wins."
    )
    mirrors: tuple[PinSource, ...] = setting((), description="Other places that must agree.")
    value: str | None = setting(None, description="The version of something pinned outside this repository.")
    follows: str | None = setting(None, description="The declared pin that it is shipped inside.")
    values: dict[str, str] = setting(
        default_factory=dict, description="Its version for each version of the pin that it follows."
    )

    def __post_init__(self) -> None:
        if sum(map(bool, (self.sources, self.value, self.follows))) != 1:
            raise ValueError(f"the pin '{self.name}' needs exactly one of sources, value and follows")
        if bool(self.follows) != bool(self.values):
            raise ValueError(f"the pin '{self.name}' needs follows and values together")


def check_declared(pins: tuple[DeclaredPin, ...]) -> tuple[DeclaredPin, ...]:
    """Each pin can be told from the others, and each `follows` leads to a pin that has a version."""
    seen = set()
    for pin in pins:
        if (pin.name, pin.scope) in seen:
            raise ValueError(f"the pin '{pin.name}' is declared twice; give each its own scope")
        seen.add((pin.name, pin.scope))
    for pin in pins:
        chain = [pin]
        while parent := chain[-1].follows:
            found = [other for other in pins if other.name == parent]
            if not found:
                hint = suggest(parent, [other.name for other in pins])
                raise ValueError(f"'{chain[-1].name}' follows '{parent}', which is not declared. {hint}")
            if found[1:]:
                raise ValueError(f"'{chain[-1].name}' follows '{parent}', which names more than one pin")
            if found[0] in chain:
                raise ValueError(f"'{pin.name}' follows pins that follow each other")
            chain += found
    return pins


class Condition(Model):
    pin: str = setting(description="The name of a declared pin, or of one that is found.")
    test: Annotated[str, After(_is_a_test)] = setting(
        alias="is", description="A version, or a PEP 440 range such as `>=1.2,<2`."
    )

    @property
    def exact(self) -> tuple[str, bool] | None:
        """For a test of one version: that version, and whether the pin must equal it."""
        match = _TEXT_TEST.fullmatch(self.test)
        return (match["version"], match["operator"] != "!=") if match else None


class Coupling(Model):
    when: Condition | None = setting(None, description="When the rule applies. By default, always.")
    then: Condition = setting(description="What must then hold.")
    because: str | None = setting(None, description="Printed when the rule is broken.")


class PinDiscovery(Model):
    enabled: bool = setting(True, description="Whether to find pins that are not declared.")
    exclude: Many[str] = setting((), description="Globs of files and folders not to read.")
    ignore: Many[str] = setting((), description="Names to leave out, in which `*` stands for any text.")
    fold: Many[str] = setting((), description="Globs of files and folders whose pins are folded away.")
    unfold: Many[str] = setting(
        (), description="Globs of files and folders that ship, though their names suggest tests, docs or CI."
    )
    max_rows: int = setting(15, ge=0, description="How many found pins the notes print above the fold.")
