"""A commit's folder as a checkout would show it, with its symbolic links followed."""

import posixpath

from relnotes.formats.text import decode_loosely
from relnotes.git.repository import Repository, TreeFile

_MAX_LINKS = 100


def files_under(repository: Repository, sha: str, folder: str) -> dict[str, TreeFile]:
    """By their paths from the folder. A link that leads to nothing else in the commit stays a link."""
    room = _MAX_LINKS

    def under(top: str, way: tuple[str, ...]) -> dict[str, TreeFile]:
        nonlocal room
        files: dict[str, TreeFile] = {}
        for path, file in repository.list_files(sha, *filter(None, [top])).items():
            name, inner = path[len(top) :].lstrip("/"), {}
            if file.is_link and path not in way and room:
                room -= 1
                written = decode_loosely(repository.objects.blobs([file.oid]).get(file.oid, b""))
                target = posixpath.normpath(posixpath.join(posixpath.dirname(path), written))
                if target.partition("/")[0] not in ("", ".", "..") and not f"{path}/".startswith(
                    f"{target}/"
                ):
                    inner = under(target, (*way, path))
            files |= {f"{name}/{rest}".strip("/"): each for rest, each in inner.items()} or {name: file}
        return files

    return under(folder, ())
