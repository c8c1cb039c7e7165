"""`known-issues.yaml`, the ledger."""

from typing import Annotated

from relnotes.formats.fields import After, Many, Number, setting
from relnotes.formats.schema import FileModel, Model, validate
from relnotes.formats.titles import one_line
from relnotes.formats.yaml import YamlDocument


def _not_empty(text: str) -> str:
    if not text.strip():
        raise ValueError("this cannot be empty")
    return text.strip()


Text = Annotated[str, After(str.strip)]
Required = Annotated[str, After(_not_empty)]
Line = Annotated[str, After(one_line), After(_not_empty)]


class Fix(Model):
    fixed_by: Many[Number] = setting(
        (), description="The pull requests that fix it. A release needs all of them, or their backports."
    )
    fixed_in: Many[Line] = setting(
        (), description="The releases that fix it with no pull request of ours: the first on each line."
    )


class PartialFix(Fix):
    remains: Required = setting(description="What is still open once a release has this fix. Markdown.")

    def __post_init__(self) -> None:
        if not self.fixed_by and not self.fixed_in:
            raise ValueError("a partial fix needs `fixed_by` or `fixed_in`")


class Issue(Fix):
    id: Line = setting(description="A name for commands and the JSON document, unique in the ledger.")
    title: Line = setting(description="Plain text, in which backticks mark code.")
    since: Line = setting(description="The first release affected.")
    announced: Line | None = setting(
        None, description="The release that prints it in full. By default, `since`."
    )
    symptom: Text | None = setting(None, description="What a user sees. Markdown, like the fields below.")
    affected: Text | None = setting(None, description="What is affected.")
    unaffected: Text | None = setting(None, description="What is not.")
    cause: Text | None = setting(None, description="Why it happens.")
    workaround: Text | None = setting(None, description="How to avoid it.")
    mitigations: Many[Required] = setting((), description="Ways to lessen it, in order of preference.")
    target: Text | None = setting(
        None, description="The version that is meant to fix it, or free text such as a vendor's release."
    )
    note: Text | None = setting(None, description="Anything else, printed after the targeted fix.")
    links: Many[Line] = setting(
        (),
        description='URLs, Markdown links, or GitHub issues as "#123". With no `fixed_by`, the pull requests '
        "that close the linked GitHub issues are the fix.",
    )
    partial_fixes: tuple[PartialFix, ...] = setting((), description="Fixes that cure only a part of it.")


class Ledger(FileModel):
    issues: tuple[Issue, ...] = setting(
        (), description="The known issues, in the order that notes print them."
    )


def read_ledger(document: YamlDocument) -> Ledger:
    """Check all that can be checked without the repository."""
    if isinstance(document.data, list):
        raise document.error((), "the entries must be under `issues:`", "Put that line above the first one.")
    ledger = validate(Ledger, document)
    places: dict[str, int] = {}
    for place, issue in enumerate(ledger.issues):
        first = places.setdefault(issue.id, place)
        if first != place:
            raise document.error(
                ("issues", place, "id"),
                f"duplicate id '{issue.id}'; it was first on line {document.line(('issues', first, 'id'))}",
                "Give each issue an id of its own.",
            )
    return ledger
