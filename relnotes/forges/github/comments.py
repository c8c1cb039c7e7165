"""The one comment that relnotes keeps on a pull request."""

from typing import TYPE_CHECKING

from relnotes.forges.github.faults import RefusedError, reading
from relnotes.forges.github.records import Request
from relnotes.formats.text import unix_lines

if TYPE_CHECKING:
    from relnotes.forges.github.client import Client

_ACTIONS_BOT = "github-actions[bot]"


def plan_comment(client: "Client", number: int, marker: str, text: str) -> Request | None:
    """The request after which the token's own comment says `text`; None if it does already."""
    body = f"{marker}\n{text}"
    with reading("comments"):
        marked = [each for each in client.pages(f"issues/{number}/comments") if _is_marked(each, marker)]
        # Anyone can paste the marker, so the author must be right too.
        logins = _own_logins(client) if marked else ()
        own = next((each for each in marked if (each.get("user") or {}).get("login") in logins), None)
        if own is None:
            return Request("POST", f"issues/{number}/comments", {"body": body})
        if unix_lines(own["body"]).strip() == body.strip():
            return None
        return Request("PATCH", f"issues/comments/{int(own['id'])}", {"body": body})


def _is_marked(comment: dict[str, str | None], marker: str) -> bool:
    return (comment.get("body") or "").startswith(marker)


def _own_logins(client: "Client") -> tuple[str, ...]:
    """REST's `/user` refuses an app's token. GraphQL answers, and may leave `[bot]` off the name."""
    try:
        login = client.query("query { viewer { login } }", {})["viewer"]["login"]
    except RefusedError:
        return (_ACTIONS_BOT,)
    return (login, f"{login}[bot]")
