"""The known-issue settings of `config.yaml`."""

from typing import Literal

from relnotes.formats.fields import setting
from relnotes.formats.schema import Model


class IssueSettings(Model):
    carried: Literal["titles", "full"] = setting(
        "titles", description="Whether an issue carried forward is named by its title, or repeated in full."
    )
