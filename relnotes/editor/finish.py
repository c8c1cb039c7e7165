"""What the page shows at the end: the files that changed, and the commands to run next."""

import shlex
from collections.abc import Mapping, Sequence

from relnotes.editor.view import View
from relnotes.editor.workspace import Contents
from relnotes.formats.diff import unified_diff


def changed_files(view: View, old: Contents) -> list[dict[str, str]]:
    """The release's own comes first."""
    files = view.project.files
    return [
        {"file": files.describe(name), "diff": diff}
        for name in dict.fromkeys((view.file, *files.names, *old))
        if old.get(name) != files.read(name)
        and (diff := unified_diff(files.describe(name), old.get(name), files.read(name)))
    ]


def next_commands(
    view: View, flags: Sequence[str], options: Mapping[str, str | None]
) -> list[dict[str, str]]:
    """Each gets the `flags` of this run, and those of its `options` that it takes, to write what the page shows."""

    def line(words: Sequence[str], takes: Sequence[str]) -> str:
        given = (word for name in takes if (value := options.get(name)) for word in (f"--{name}", value))
        return shlex.join(["relnotes", *words, *flags, *given])

    version = [view.release.version] if view.drafted.range.version else []
    lines = {"Update the changelog": line(["changelog", *version], ("from", "to"))}
    if version:
        lines["See what would be published"] = line(["publish", *version, "--dry-run"], ("from", "template"))
        lines["Publish the release"] = line(["publish", *version], ("from", "template"))
    return [{"purpose": purpose, "line": text} for purpose, text in lines.items()]
