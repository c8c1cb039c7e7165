"""The known-issue settings of `config.yaml`."""

from typing import Literal

from pydantic import Field

from relnotes.config.base import Model


class IssueSettings(Model):
    carried: Literal["titles", "full"] = Field(
        "titles", description="Whether an issue carried forward is named by its title, or repeated in full."
    )
