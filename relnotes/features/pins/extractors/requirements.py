"""pip's requirements and constraints files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from relnotes.features.pins.occurrences import ANY_VERSION, Manifest, Occurrence, Role
from relnotes.features.pins.paths import suggests_support
from relnotes.features.pins.references import (
    Reference,
    is_local,
    not_a_requirement,
    parse_requirement,
    without_credentials,
)

_COMMENT = re.compile(r"(?:^|\s)#")
_OPTIONS = re.compile(r"\s--?[A-Za-z]")
_OPTION_LINE = re.compile(r"-(?!e|-editable)|@EXPLICIT")
# `channel::name=version=build`, or the same with spaces.
_CONDA = re.compile(
    r"(?:[\w./-]++::)?(?P<name>\w[\w.-]*+)(?:(?:==?| ++)(?P<version>[0-9][\w.*+!]*+)(?:[= ]\S++)?)?"
)
_ASKED_FOR = re.compile(r"-r (\S+)|\(([^\s()]*(?:pyproject\.toml|setup\.py|setup\.cfg))\)")


@dataclass(slots=True)
class _Statement:
    line: int
    parts: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """Its own, and the indented ones below it."""

    @property
    def via(self) -> str | None:
        """What pip-compile or uv says needs this package."""
        comment = " ".join(self.comments)
        return comment if comment.startswith("via ") else None

    @property
    def askers(self) -> list[str]:
        """The files that list it."""
        return ["".join(groups) for groups in _ASKED_FOR.findall(self.via or "")]


def extract(text: str, file: str) -> Manifest:
    statements = list(_statements(text))
    sources = {asker for statement in statements for asker in statement.askers}
    is_compiled = bool(sources)
    # Beside a source of its own, a `.txt` is another compiled file, with all its indirect dependencies.
    is_layered = any(source.endswith(".in") for source in sources)
    occurrences = []
    for statement in statements:
        written = _OPTIONS.split("".join(statement.parts).strip())[0].strip()
        if not written or _OPTION_LINE.match(written):
            continue
        found = _conda(written) if "::" in written else None
        if not found and is_local(written):
            continue
        found = found or parse_requirement(written) or _conda(written)
        if found is None:
            raise not_a_requirement(written, file, statement.line)
        askers = [asker for asker in statement.askers if not (is_layered and asker.endswith(".txt"))]
        # An indirect dependency is not reported, but one that has become indirect was not removed either.
        version = None if is_compiled and statement.via and not askers else found.version
        role = Role.SUPPORT if askers and all(map(suggests_support, askers)) else Role.REQUIRED
        is_filled_in = found.version is None and "${" in written
        doubt = f"{without_credentials(written)} is filled in from the environment" if is_filled_in else ""
        occurrences.append(
            Occurrence(
                "python",
                found.name,
                version,
                file,
                (statement.line,),
                role,
                slot=found.marker,
                doubt=doubt,
                compiled=bool(askers),
            )
        )
    return Manifest(tuple(occurrences))


def _conda(written: str) -> Reference | None:
    match = _CONDA.fullmatch(written)
    if not match:
        return parse_requirement(written.partition("::")[2]) if "::" in written else None
    return Reference(match["name"], match["version"] or ANY_VERSION)


def _statements(text: str) -> Iterator[_Statement]:
    current = _Statement(0)
    continued = False
    for number, line in enumerate(text.split("\n"), 1):
        code, *comment = _COMMENT.split(line, maxsplit=1)
        if not continued and (code.strip() or not line.startswith((" ", "\t"))):
            yield current
            current = _Statement(number)
        continued = code.rstrip().endswith("\\")
        current.parts.append(code.rstrip().removesuffix("\\"))
        current.comments += map(str.strip, comment)
    yield current
