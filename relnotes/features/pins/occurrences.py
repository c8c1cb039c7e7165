"""What an extractor reports."""

import re
from dataclasses import dataclass
from enum import IntEnum

from relnotes.features.pins.records import Location

ANY_VERSION = "*"
OVERRIDE = "override:"
Key = tuple[str, str]

_SEPARATORS = re.compile(r"[-_.]+")


class Role(IntEnum):
    """Why a project has a pin, with what matters most to its users first."""

    PLATFORM = 0
    REQUIRED = 1
    OPTIONAL = 2
    SUPPORT = 3
    """For tests, docs or CI."""


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One pin, in one place."""

    ecosystem: str
    name: str
    version: str | None
    """None where this file does not say: it is inherited, or filled in at build time."""
    file: str
    lines: tuple[int, ...]
    """The pin's own line, then those of the variables that it uses."""
    role: Role = Role.REQUIRED
    group: str = ""
    """The part of the file, as the notes name it: "build", "gpu extra"."""
    slot: str = ""
    """Tells apart several pins of one name in one group, in a way that survives edits."""
    incidental: bool = False
    """Mentioned but not pinned, so that its coming and going is no news."""
    compiled: bool = False
    """Chosen by a resolver such as pip-compile, for a requirement that another file states."""
    doubt: str = ""
    """Why its version cannot be worked out, for a warning."""
    inherits: str = ""
    """The label under which its workspace has its version."""
    offers: str = ""
    """The label under which the packages of a workspace take this version."""
    source: "Occurrence | None" = None
    """The offer that it took."""
    sibling: str | None = None
    """For a package of this repository: the path of its manifest, or nothing where that is not given."""

    @property
    def stated(self) -> "Occurrence":
        """Where the version is written."""
        return self.source or self

    @property
    def key(self) -> Key:
        return key_of(self.ecosystem, self.name)

    @property
    def place(self) -> tuple[str, str, str]:
        return self.file, self.group, self.slot

    @property
    def is_support(self) -> bool:
        return self.role == Role.SUPPORT

    @property
    def locations(self) -> tuple[Location, ...]:
        own = tuple(Location(self.file, line) for line in self.lines) or (Location(self.file),)
        return self.source.locations + own if self.source else own


@dataclass(frozen=True, slots=True)
class Manifest:
    occurrences: tuple[Occurrence, ...] = ()
    provides: tuple[Key, ...] = ()
    """The packages that this file shows to be the repository's own."""
    version: str | None = None
    """The version of the package that it describes."""
    has_members: bool = False
    """Whether it is the root of a workspace."""


def key_of(ecosystem: str, name: str) -> Key:
    """Equal for two spellings of one package."""
    return ecosystem, plain_name(name) if ecosystem == "python" else name


def plain_name(name: str) -> str:
    return _SEPARATORS.sub("-", name).lower()
