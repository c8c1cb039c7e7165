"""The changelog settings of `config.yaml`."""

from typing import Literal

from relnotes.formats.fields import Many, setting
from relnotes.formats.schema import Model


class ChangelogSettings(Model):
    file: str | None = setting(
        None,
        description="From the repository's root. By default that of towncrier, scriv or changie, "
        "else the changelog there, else `CHANGELOG.md`.",
    )
    entries: Literal["all", "highlights"] = setting(
        "all",
        description="`all` lists a person's highlights and every change that they do not stand for. "
        "With `highlights`, a release that has any lists only those and its breaking changes.",
    )
    sections: dict[str, str] = setting(
        default_factory=dict,
        description="The heading for a category, such as `perf: Performance`. By default `feature` is "
        "Added, `fix` is Fixed, and the others are Changed.",
    )
    omit: Many[str] = setting(
        (), description="Categories to leave out, but for breaking changes, deprecations and security fixes."
    )
    prereleases: bool = setting(
        False, description="Whether `--all` gives pre-releases sections of their own."
    )
