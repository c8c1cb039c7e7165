"""The errors that a caller can act on. Anything else that escapes is a bug."""


class RelnotesError(Exception):
    """A failure with a cause, and where known its place and the next step."""

    exit_status = 2

    def __init__(
        self, message: str, *, file: str | None = None, line: int | None = None, hint: str | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.hint = hint

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        text = f"{place}: {self.message}" if place else self.message
        return f"{text}\n  {self.hint}" if self.hint else text


class InputError(RelnotesError):
    """Bad usage, configuration or input."""


class CheckError(RelnotesError):
    """A check refused to let the work go on."""

    exit_status = 1


class GitError(RelnotesError):
    """Git failed."""

    exit_status = 3


class GitHubError(RelnotesError):
    """GitHub, or another service, failed."""

    exit_status = 3
