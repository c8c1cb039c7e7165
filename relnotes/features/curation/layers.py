"""The curation that bears on one release."""

from typing import TYPE_CHECKING, NamedTuple

from relnotes.model.history import Corrections
from relnotes.model.versions import Tag

if TYPE_CHECKING:
    from relnotes.features.curation.schema import CurationFile
    from relnotes.formats.yaml import KeyPath, YamlDocument


class Layer(NamedTuple):
    """One curation file."""

    content: "CurationFile"
    document: "YamlDocument"
    inherited_from: Tag | None = None
    """The release that it was written for, unless that is this one."""

    def place(self, *path: str | int) -> str:
        """`file:line`, for a message."""
        steps: KeyPath = path
        if path[1:] and (*path[:1], f"#{path[1]}") in self.document.lines:
            steps = (path[0], f"#{path[1]}", *path[2:])
        return f"{self.document.file}:{self.document.line(steps) or 1}"


class Curation(NamedTuple):
    layers: tuple[Layer, ...] = ()
    """The release's own file, then those of its release candidates, latest first. An earlier one wins."""
    corrections: Corrections = Corrections()

    def with_own(self, own: Layer) -> "Curation":
        """With this in place of the release's own file."""
        return self._replace(layers=(own, *(layer for layer in self.layers if layer.inherited_from)))
