"""The rules that hold for a project: the built-in ones, a preset, GitHub's file, and the user's own."""

from typing import Any

from relnotes.classify.categories import Categories, load_categories
from relnotes.errors import GitError, InputError
from relnotes.formats.schema import validate
from relnotes.formats.text import decode_file
from relnotes.formats.yaml import load_yaml_documents
from relnotes.git.repository import Repository
from relnotes.model.diagnostic import Warn
from relnotes.storage.defaults import builtin_rules
from relnotes.storage.files import read_bytes
from relnotes.storage.folders import real_path
from relnotes.storage.user_files import UserFiles

_RELEASE_YML = (".github/release.yml", ".github/release.yaml")


def project_categories(
    repository: Repository, files: UserFiles, preset: str | None, warn: Warn
) -> Categories:
    return load_categories(
        builtin_rules(),
        files.yaml("categories"),
        preset,
        lambda known: _release_yml_overrides(repository, warn, known, with_sections=preset is None),
    )


def _release_yml_overrides(
    repository: Repository, warn: Warn, known: Categories, *, with_sections: bool
) -> dict[str, Any]:
    try:
        found = _read_release_yml(repository)
        if found is None:
            return {}
        from relnotes.classify.release_yml import as_overrides
        from relnotes.classify.release_yml_schema import ReleaseYml

        name, data = found
        documents = load_yaml_documents(decode_file(data, name).text, name)
        changelog = validate(ReleaseYml, documents[0]).changelog if documents else None
    except (InputError, GitError) as error:
        # The file is another tool's, so its faults do not stop a draft.
        warn("unreadable-release-yml", f"GitHub's release.yml was not applied: {error}")
        return {}
    return as_overrides(changelog, known, with_sections=with_sections) if changelog else {}


def _read_release_yml(repository: Repository) -> tuple[str, bytes] | None:
    if root := repository.work_tree:
        # A cloned repository chooses its own links, which may not lead out of it.
        inside = [name for name in _RELEASE_YML if real_path(root / name).is_relative_to(root)]
        contents = ((name, read_bytes(root / name)) for name in inside)
    elif head := repository.find("HEAD"):
        files = repository.list_files(head.sha, *_RELEASE_YML)
        contents = ((name, repository.read_file(head.sha, name)) for name in _RELEASE_YML if name in files)
    else:
        return None
    return next(((name, data) for name, data in contents if data is not None), None)
