"""The text of the starting files."""

import json
import re
from collections.abc import Sequence

from relnotes.errors import InputError
from relnotes.formats.phrases import counted, first_few
from relnotes.formats.titles import one_line
from relnotes.formats.yaml_write import flow
from relnotes.outputs.changelog.files import DEFAULT_FILE, can_write
from relnotes.outputs.init.records import FoundFragments, Survey

# No account's name can start with an underscore, so a workflow left like this runs nobody's code.
PLACEHOLDER_ACTION = "_REPLACE_ME_/relnotes@REF"

_ACTION = re.compile(r"[A-Za-z0-9][\w-]*+(?:/[\w.-]++)++@[\w./+-]++|\./[\w./-]*+", re.ASCII)
_REMINDER = re.compile(r"^ *# REPLACE_ME.*\n", re.MULTILINE)
_TAG_FILTER = re.compile(r"(?<=^    tags: ).*", re.MULTILINE)
_SPECIAL_IN_A_FILTER = re.compile(r"[*?+\[\]!\\]")
_FILES_SHOWN = 3
_TITLES = {
    "conventional": "Titles here are Conventional Commits",
    "bracketed": "Titles here are written [ticket][type]",
    "prefixed": "Titles here start with a prefix",
    "plain": "Titles here have no prefixes, so labels, paths and wording decide",
}


def config_text(survey: Survey) -> str:
    """A line that is commented out without a space after the `#` is a setting to try."""
    parts = [
        ["# Settings for relnotes. Every key is optional.", "schema: 1", f"project: {flow(survey.project)}"],
        _tags(survey),
        *([_packages(survey)] if survey.packages else []),
        _titles(survey),
        *([_notes(survey.fragments)] if survey.fragments else []),
        ["# A change that an earlier release already shipped: omit, mark or list.", "#shipped: omit"],
        _pins(survey),
        _changelog(survey),
    ]
    return "\n".join("".join(f"{line}\n" for line in part) for part in parts)


def workflow_text(template: str, *, action: str | None, tag_prefixes: Sequence[str]) -> str:
    filters = [_SPECIAL_IN_A_FILTER.sub(r"\\\g<0>", prefix) + "[0-9]*" for prefix in tag_prefixes]
    text = _TAG_FILTER.sub(lambda _: json.dumps(filters), template)
    return text if action is None else _REMINDER.sub("", text).replace(PLACEHOLDER_ACTION, action)


def requiring_a_note(preview_workflow: str) -> str:
    """The action is that workflow's last step."""
    return f"{preview_workflow}        with:\n          require-note: true\n"


def require_action(action: str) -> None:
    if not _ACTION.fullmatch(action):
        raise InputError(
            f"{action!r} does not name an action", hint="--action takes OWNER/REPO@REF, or a ./folder."
        )


def _tags(survey: Survey) -> list[str]:
    if survey.latest_tag is None:
        return ["# No release is tagged yet. What a tag has before its version:", "#tag_prefix: v"]
    others = f" Others start with {', '.join(survey.other_tag_prefixes)}" if survey.other_tag_prefixes else ""
    return [
        _comment(f"Releases are tagged like {survey.latest_tag}.{others}"),
        f"tag_prefix: {flow(survey.tag_prefix)}",
    ]


def _packages(survey: Survey) -> list[str]:
    rows = ({"name": each.name, "path": each.path, "tag_prefix": each.tag_prefix} for each in survey.packages)
    return [
        "# A package's tag means that package alone. These are found from the manifests, as new ones will be.",
        "# Declare them only to correct that:",
        "#packages:",
        *(f"#  - {one_line(flow(row))}" for row in rows),
    ]


def _titles(survey: Survey) -> list[str]:
    if not survey.titles_read:
        return ["# The rules that sort changes into sections are in categories.yaml."]
    return [
        f"# {_TITLES[survey.title_style]}.",
        f"# Of the last {counted(survey.titles_read, 'change')}, git alone leaves {survey.titles_unclassified} "
        "under Other. Rules go in categories.yaml.",
        *([f"preset: {survey.preset}"] if survey.preset else []),
    ]


def _notes(found: FoundFragments) -> list[str]:
    manner = "" if found.format == "folder" else f", in the format of {found.format}"
    lines = [
        _comment(
            f"Authors' notes are read from {found.directory}/{manner}. `relnotes note TEXT` writes one."
        ),
        "# A change without one is only in the full list. To announce it too:",
        "#notes:",
        "#  without_note: sections",
    ]
    if found.unplaced_types:
        types = flow(dict.fromkeys(found.unplaced_types, "other"))
        lines += [
            "#  # The rules choose the section for these types, unless you name it:",
            f"#  types: {types}",
        ]
    return lines


def _pins(survey: Survey) -> list[str]:
    files = first_few(survey.pin_files, _FILES_SHOWN)
    found = f"Pins found: {survey.pins}, in {files}." if survey.pins else "No pins were found."
    return [
        _comment(found),
        "# `relnotes pins show` lists them. Declare any others that the notes should track:",
        "#pins:",
        "#  - name: Toolkit",
        "#    sources:",
        "#      - {file: scripts/install.sh, pattern: 'TOOLKIT_VERSION=(?P<version>\\S+)'}",
    ]


def _changelog(survey: Survey) -> list[str]:
    omit = "omit: [docs, infra]"
    if survey.changelog and can_write(survey.changelog):
        return [
            "# `relnotes changelog` adds to this file in its own style, and keeps what it holds.",
            "changelog:",
            f"  file: {flow(survey.changelog)}",
            f"  #{omit}",
        ]
    if survey.changelog:
        about = f"{survey.changelog} is AsciiDoc. To let `relnotes changelog` keep a file beside it:"
    else:
        about = "`relnotes changelog --all` starts a changelog from the tags."
    return [_comment(about), "#changelog:", f"#  file: {DEFAULT_FILE}", f"#  {omit}"]


def _comment(text: str) -> str:
    """A file's name may hold a line end."""
    return f"# {one_line(text)}"
