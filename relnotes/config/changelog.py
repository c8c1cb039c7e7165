"""The changelog settings of `config.yaml`."""

from typing import Literal

from pydantic import Field

from relnotes.config.base import Many, Model


class ChangelogSettings(Model):
    file: str | None = Field(
        None,
        description="From the repository's root. By default the Markdown changelog there, else `CHANGELOG.md`.",
    )
    entries: Literal["all", "highlights"] = Field(
        "all",
        description="`all` lists a person's highlights and every change that they do not stand for. "
        "With `highlights`, a release that has any lists only those and its breaking changes.",
    )
    sections: dict[str, str] = Field(
        default_factory=dict,
        description="The heading for a category, such as `perf: Performance`. By default `feature` is "
        "Added, `fix` is Fixed, and the others are Changed.",
    )
    omit: Many[str] = Field(
        (), description="Categories to leave out, but for breaking changes, deprecations and security fixes."
    )
    prereleases: bool = Field(False, description="Whether `--all` gives pre-releases sections of their own.")
