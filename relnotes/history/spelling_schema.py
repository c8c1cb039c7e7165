"""How commit messages spell a backport or a revert: the `backports` and `reverts` of `categories.yaml`."""

from typing import Literal

from relnotes.formats.fields import Pattern, setting
from relnotes.formats.schema import Model


class Spelling(Model):
    """A pattern whose groups `numbers`, `sha` and `title` name the change that is meant."""

    subject: Pattern | None = setting(None, description="Searched for in the title.")
    body: Pattern | None = setting(None, description="Searched for in the body; every match counts.")
    branch: Pattern | None = setting(None, description="Searched for in the name of the merged branch.")
    cue: Pattern | None = setting(
        None, description="For speed: a short pattern, in lower case, without which the text cannot match."
    )

    def __post_init__(self) -> None:
        if sum(pattern is not None for pattern in (self.subject, self.body, self.branch)) != 1:
            raise ValueError("give exactly one of subject, body and branch")


class BackportSpelling(Spelling):
    trust: Literal["always", "landed", "similar"] = setting(
        "always",
        description="`always` believes the number, and takes the match out of the title. `landed` needs "
        "that PR on the other branch. `similar` also needs a like title or shared files.",
    )


class RevertSpelling(Spelling):
    trust: Literal["always", "files", "never"] = setting(
        "always",
        description="`always` cancels the change that is named. `files` does so only if all of its files "
        "are touched again. `never` marks a partial revert, which cancels nothing.",
    )
    relands: bool = setting(False, description="The change that is named comes back.")
