"""`known-issues.yaml`, the ledger."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from relnotes.config.base import FileModel, Many, Model, Number, validate
from relnotes.formats.titles import one_line
from relnotes.formats.yaml import YamlDocument


def _not_empty(text: str) -> str:
    if not text.strip():
        raise ValueError("this cannot be empty")
    return text.strip()


Text = Annotated[str, AfterValidator(str.strip)]
Required = Annotated[str, AfterValidator(_not_empty)]
Line = Annotated[str, AfterValidator(one_line), AfterValidator(_not_empty)]


class Fix(Model):
    fixed_by: Many[Number] = Field(
        (), description="The pull requests that fix it. A release needs all of them, or their backports."
    )
    fixed_in: Many[Line] = Field(
        (), description="The releases that fix it with no pull request of ours: the first on each line."
    )


class PartialFix(Fix):
    remains: Required = Field(description="What is still open once a release has this fix. Markdown.")

    @model_validator(mode="after")
    def _names_a_fix(self) -> Self:
        if not self.fixed_by and not self.fixed_in:
            raise ValueError("a partial fix needs `fixed_by` or `fixed_in`")
        return self


class Issue(Fix):
    id: Line = Field(description="A name for commands and the JSON document, unique in the ledger.")
    title: Line = Field(description="Plain text, in which backticks mark code.")
    since: Line = Field(description="The first release affected.")
    announced: Line | None = Field(
        None, description="The release that prints it in full. By default, `since`."
    )
    symptom: Text | None = Field(None, description="What a user sees. Markdown, like the fields below.")
    affected: Text | None = Field(None, description="What is affected.")
    unaffected: Text | None = Field(None, description="What is not.")
    cause: Text | None = Field(None, description="Why it happens.")
    workaround: Text | None = Field(None, description="How to avoid it.")
    mitigations: Many[Required] = Field((), description="Ways to lessen it, in order of preference.")
    target: Text | None = Field(
        None, description="The version that is meant to fix it, or free text such as a vendor's release."
    )
    note: Text | None = Field(None, description="Anything else, printed after the targeted fix.")
    links: Many[Line] = Field(
        (),
        description='URLs, Markdown links, or GitHub issues as "#123". With no `fixed_by`, the pull requests '
        "that close the linked GitHub issues are the fix.",
    )
    partial_fixes: tuple[PartialFix, ...] = Field((), description="Fixes that cure only a part of it.")


class Ledger(FileModel):
    issues: tuple[Issue, ...] = Field((), description="The known issues, in the order that notes print them.")


def read_ledger(document: YamlDocument) -> Ledger:
    """Check all that can be checked without the repository."""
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
