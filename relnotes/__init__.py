"""Release notes that know what really shipped.

The names exported here are the public API; every submodule is private. Each name is imported on
first use, so that a command pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relnotes.errors import CheckError as CheckError
    from relnotes.errors import GitError as GitError
    from relnotes.errors import GitHubError as GitHubError
    from relnotes.errors import InputError as InputError
    from relnotes.errors import RelnotesError as RelnotesError
    from relnotes.model.diagnostic import Diagnostic as Diagnostic
    from relnotes.model.document import Author as Author
    from relnotes.model.document import Change as Change
    from relnotes.model.document import Release as Release
    from relnotes.workflows.draft import draft as draft
    from relnotes.workflows.explain import explain as explain
    from relnotes.workflows.notes import load_release as load_release
    from relnotes.workflows.notes import release_schema as release_schema
    from relnotes.workflows.notes import render_notes as render_notes

_EXPORTS = {
    "errors": ["CheckError", "GitError", "GitHubError", "InputError", "RelnotesError"],
    "model.document": ["Author", "Change", "Release"],
    "model.diagnostic": ["Diagnostic"],
    "workflows.draft": ["draft"],
    "workflows.explain": ["explain"],
    "workflows.notes": ["load_release", "release_schema", "render_notes"],
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'relnotes' has no attribute {name!r}")
        return getattr(import_module(f"relnotes.{_MODULES[name]}"), name)
