"""A project that can say afterwards whether it read everything."""

from collections.abc import Iterable
from functools import cached_property

from relnotes.errors import CheckError, GitHubError
from relnotes.model.diagnostic import Diagnostic
from relnotes.workflows.github_session import INCOMPLETE
from relnotes.workflows.project import Project


class WatchfulProject(Project):
    @cached_property
    def _gaps(self) -> list[Diagnostic]:
        return []

    def warn(self, code: str, message: str) -> None:
        self.warn_all([Diagnostic(code, message)])

    def warn_all(self, warnings: Iterable[Diagnostic]) -> None:
        raised = list(warnings)
        self._gaps.extend(each for each in raised if each.code.startswith((INCOMPLETE, "unreadable-")))
        super().warn_all(raised)

    def require_complete(self) -> None:
        """`ignore_warnings` can quiet a gap, but cannot make the notes whole."""
        # Offline, nothing can be published, and GitHub's part is missing by the user's own choice.
        if gaps := [gap for gap in self._gaps if not (self.offline and gap.code == INCOMPLETE)]:
            failure = GitHubError if any(gap.code == INCOMPLETE for gap in gaps) else CheckError
            causes = "".join(f"\n  {gap.message} [{gap.code}]" for gap in dict.fromkeys(gaps))
            raise failure(f"the notes are incomplete, so nothing was published:{causes}")
