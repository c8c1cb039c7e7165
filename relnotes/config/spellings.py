"""How commit messages spell a backport or a revert: the `backports` and `reverts` of `categories.yaml`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from relnotes.config.base import Model, Pattern


class Spelling(Model):
    """A pattern whose groups `numbers`, `sha` and `title` name the change that is meant."""

    subject: Pattern | None = Field(None, description="Searched for in the title.")
    body: Pattern | None = Field(None, description="Searched for in the body; every match counts.")
    branch: Pattern | None = Field(None, description="Searched for in the name of the merged branch.")
    cue: Pattern | None = Field(
        None, description="For speed: a short pattern, in lower case, without which the text cannot match."
    )

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if sum(pattern is not None for pattern in (self.subject, self.body, self.branch)) != 1:
            raise ValueError("give exactly one of subject, body and branch")
        return self


class BackportSpelling(Spelling):
    trust: Literal["always", "landed", "similar"] = Field(
        "always",
        description="`always` believes the number, and takes the match out of the title. `landed` needs "
        "that PR on the other branch. `similar` also needs a like title or shared files.",
    )


class RevertSpelling(Spelling):
    trust: Literal["always", "files", "never"] = Field(
        "always",
        description="`always` cancels the change that is named. `files` does so only if all of its files "
        "are touched again. `never` marks a partial revert, which cancels nothing.",
    )
    relands: bool = Field(False, description="The change that is named comes back.")
