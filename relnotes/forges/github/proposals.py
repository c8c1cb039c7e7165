"""What only an open pull request needs: where its branch is now, and which files it changes."""

from typing import TYPE_CHECKING

from relnotes.forges.github.faults import reading

if TYPE_CHECKING:
    from relnotes.forges.github.client import Client


def head_commit(client: "Client", number: int) -> str:
    with reading("a pull request"):
        return str(client.get(f"pulls/{number}")["head"]["sha"])


def changed_files(client: "Client", number: int) -> tuple[str, ...]:
    """GitHub lists at most 3,000. A renamed file counts under both names, as it does in git."""
    with reading("a list of files"):
        files = client.pages(f"pulls/{number}/files")
        names = {name for file in files for name in (file["filename"], file.get("previous_filename")) if name}
        return tuple(sorted(names))
