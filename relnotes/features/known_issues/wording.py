"""An issue's fields as one paragraph of Markdown."""

import re
from collections.abc import Sequence

from relnotes.features.known_issues.schema import Issue
from relnotes.formats.markdown import escape
from relnotes.formats.text import without_controls

_ENDED = re.compile(r"[.!?…。][)\]\"'”’*_]{0,4}\Z")
_BLOCK = re.compile(r"^ {0,3}(?:```|~~~|[-*+] |[0-9]{1,9}[.)] |[>|])|^ {4}", re.MULTILINE)
_URL = re.compile(r"https?://[^\s<>]+")


def describe(issue: Issue, *, target_is_version: bool) -> str:
    target = escape(issue.target) if issue.target and target_is_version else issue.target
    parts = (
        ("", issue.symptom),
        ("Affected: ", issue.affected),
        ("Not affected: ", issue.unaffected),
        ("Cause: ", issue.cause),
        ("Workaround: ", issue.workaround),
        (
            "Mitigations, in order of preference: " if issue.mitigations[1:] else "Mitigation: ",
            _in_order(issue.mitigations),
        ),
        ("Targeted fix: ", target),
        ("", issue.note),
        ("See ", ", ".join(map(as_link, issue.links))),
    )
    return "".join(sentence(text, label) for label, text in parts if text).rstrip()


def sentence(text: str, label: str = "") -> str:
    """The text with its full stop, and the gap that must follow it. A list or a fence gets lines of its own."""
    text = without_controls(text)
    if _BLOCK.match(text) and "\n" in text:
        return f"{label.rstrip()}\n\n{text}\n\n"
    if "\n" in text and _BLOCK.search(text):
        return f"{label}{text}\n\n"
    return f"{label}{text}{'' if _ENDED.search(text) else '.'} "


def _in_order(options: Sequence[str]) -> str:
    if options[1:] and any(_ENDED.search(option) or "\n" in option for option in options):
        return "".join(sentence(option, f"({n}) ") for n, option in enumerate(options, 1)).rstrip()
    return "; or ".join(options)


def as_link(link: str) -> str:
    if link.isdecimal():
        return f"#{link}"
    return f"<{link}>" if _URL.fullmatch(link) else link
