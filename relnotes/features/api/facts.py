"""What the readers say of one file, and what comparing two versions finds."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from relnotes.features.api.records import ApiKind, Surface

CONSTRUCTORS = ("__init__", "__new__", "__post_init__", "__init_subclass__")

DefinitionKind = Literal[
    "module", "class", "function", "property", "attribute", "import", "reexport", "served"
]
"""An `import` is one that its file uses itself. A name is `served` by its module's `__getattr__`."""


class Parameter(NamedTuple):
    name: str
    kind: Literal["position", "either", "keyword", "*", "**"]
    default: str | None


class Sign(NamedTuple):
    """A sign that something is deprecated."""

    parameters: tuple[str, ...] = ()
    """Words that may name the parameters which it is about."""
    whole: bool = True
    """Whether it is about the definition itself, where none of those is a parameter."""
    certain: bool = True
    via: tuple[str, ...] = ()
    """If there are any, it counts only where one of these dotted names is a deprecation helper."""
    replacement: str | None = None
    only_noted: bool = False
    """A version note says so. A warning that comes later is still news."""
    by_position: bool = False
    """Its parameters stay, for callers that name them."""


class Definition(NamedTuple):
    kind: DefinitionKind
    target: str | None = None
    """The dotted name that it stands for."""
    parameters: tuple[Parameter, ...] = ()
    bases: tuple[str, ...] = ()
    signs: tuple[Sign, ...] = ()
    is_helper: bool = False
    """Calling it, decorating with it or warning with it marks a deprecation."""
    keywords: tuple[str, ...] = ()
    """What a function that has signs looks up in its `**kwargs`."""
    refuses: bool = False
    """All that it does is raise an error that says it is gone."""
    members: "Mapping[str, Definition]" = {}  # noqa: RUF012


class Key(NamedTuple):
    """A setting, an option or an environment variable, at one place that declares or reads it."""

    surface: Surface
    name: str
    owner: str | None = None
    """The class that it is a field of."""
    default: str | None = None
    state: Literal["live", "deprecated", "refused"] = "live"


class Facts(NamedTuple):
    module: Definition
    exports: tuple[str, ...] | None
    """`__all__`."""
    stars: tuple[str, ...]
    is_open: bool
    """It makes names while it runs, so one that is not written here may exist."""
    keys: tuple[Key, ...]


class Place(NamedTuple):
    """Where to look, in any commit, for the thing that a finding is about."""

    files: tuple[str, ...]
    path: tuple[str, ...]
    """Within the module. Empty for the module itself."""


class Finding(NamedTuple):
    name: str
    surface: Surface
    kind: ApiKind
    place: Place
    parameter: str | None = None
    certain: bool = True
    internal: bool = False
    detail: str | None = None
    replacement: str | None = None
