"""A repository's releases, and the tags that they stand on."""

from collections.abc import Collection
from itertools import islice
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from relnotes.forges.github.faults import RefusedError, reading
from relnotes.forges.github.records import HostedRelease, Request
from relnotes.forges.github.writes import Replan, send
from relnotes.formats.titles import one_line

if TYPE_CHECKING:
    from relnotes.forges.github.client import Client

_MAX_NESTED_TAGS = 8
_MAX_LISTED = 500
_IMMUTABLE = (
    "Releases here are immutable: once published, one takes no more assets, and its tag cannot be used again. "
    "To attach assets, start with --draft (in the action, `draft: true`)."
)


def releases_near(client: "Client", tag: str) -> list[HostedRelease]:
    """The tag's published release; or else the newest releases, as only their list shows drafts."""
    published = _release_at(client, f"releases/tags/{quote(tag, safe='')}")
    return [published] if published else newest_releases(client)


def newest_releases(client: "Client") -> list[HostedRelease]:
    found: list[HostedRelease] = []
    try:
        for item in islice(client.pages("releases"), _MAX_LISTED):
            found.append(_release(item))
    except RefusedError as error:
        # This is how GitHub ends a list that it finds too long.
        if error.status != 422:
            raise
    return found


def latest_release(client: "Client") -> HostedRelease | None:
    return _release_at(client, "releases/latest")


def _release_at(client: "Client", path: str) -> HostedRelease | None:
    try:
        return _release(client.get(path))
    except RefusedError as error:
        if error.status == 404:
            return None
        raise


def pushed_tag(client: "Client", name: str, known: Collection[str]) -> str | None:
    """What the tag points to on GitHub, unwrapped until it is a commit or `known`. None if it is not there."""
    try:
        reply = client.get(f"git/ref/tags/{quote(name)}")
    except RefusedError as error:
        # 409 is for a repository to which nothing at all was pushed.
        if error.status in (404, 409):
            return None
        raise
    with reading("a tag"):
        target = reply["object"]
        for _ in range(_MAX_NESTED_TAGS):
            if target["sha"] in known or target["type"] != "tag":
                break
            target = client.get(f"git/tags/{quote(target['sha'], safe='')}")["object"]
        return str(target["sha"])


def save_release(client: "Client", request: Request, replan: Replan) -> HostedRelease | None:
    """None where the reply was lost, and `replan` then found the release in order."""
    try:
        reply = send(client, request, replan)
    except RefusedError as error:
        causes = [client.quote(each) for each in error.objections if each.get("message")]
        if "immutable" in " ".join((error.message, *causes)).lower():
            error.hint = "; ".join((*causes, _IMMUTABLE))
        elif error.status in (403, 404):
            error.hint = (
                "The token needs `contents: write`. If the tag's commit changes .github/workflows, "
                "it may also need the workflow permission, which GITHUB_TOKEN cannot have."
            )
        elif causes:
            error.hint = "; ".join(causes)
        raise
    return None if reply is None else _release(reply)


def _release(item: Any) -> HostedRelease:
    with reading("a release"):
        return HostedRelease(
            id=int(item["id"]),
            tag=str(item["tag_name"]),
            name=str(item.get("name") or ""),
            body=str(item.get("body") or ""),
            draft=bool(item.get("draft")),
            prerelease=bool(item.get("prerelease")),
            url=one_line(item.get("html_url") or ""),
        )
