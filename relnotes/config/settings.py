"""`config.yaml`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from relnotes.config.base import FileModel, Many
from relnotes.config.changelog import ChangelogSettings
from relnotes.config.issues import IssueSettings
from relnotes.config.perf import PerfSettings
from relnotes.config.pins import Coupling, DeclaredPin, PinDiscovery, check_declared


class Settings(FileModel):
    project: str | None = Field(None, description="The name in the heading. By default, the repository's.")
    tag_prefix: str | None = Field(
        None, description="The tag family meant where a version names none, such as `networkx-`."
    )
    preset: str | None = Field(None, description="A preset from `categories.yaml`.")
    default_branch: str | None = Field(
        None, description="Where originals land. By default the remote's, else `main` or `master`."
    )
    shipped: Literal["omit", "mark", "list"] = Field(
        "omit",
        description="Changes that the baseline already holds: left out of the sections, marked in them, "
        "or listed like any other.",
    )
    cite: Literal["original", "backport", "both"] = Field(
        "both", description="Which of a backport's numbers the notes print."
    )
    bilingual: Literal["first", "both"] = Field(
        "first", description="How much of a title in two languages becomes the summary."
    )
    ignore_warnings: Many[str] = Field((), description="Warning codes to leave out.")
    pins: Annotated[tuple[DeclaredPin, ...], AfterValidator(check_declared)] = Field(
        (), description="Pins to track, beside those that are found."
    )
    requires: tuple[Coupling, ...] = Field((), description="Pins that must move together.")
    pin_discovery: PinDiscovery = Field(default_factory=PinDiscovery, description="How pins are found.")
    known_issues: IssueSettings = Field(default_factory=IssueSettings, description="How known issues print.")
    perf: PerfSettings = Field(default_factory=PerfSettings, description="The perf changelog.")
    changelog: ChangelogSettings = Field(default_factory=ChangelogSettings, description="`CHANGELOG.md`.")
