"""Which forge a project lives on: by its setting, else by its remote, else by how its merges are worded."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from relnotes.forges.forge import Forge, Merged
from relnotes.forges.gitea import GITEA
from relnotes.forges.github.forge import GITHUB
from relnotes.forges.known import FORGES
from relnotes.forges.merges import read_merge
from relnotes.forges.remote import SLUG, Remote, forge_at, parse_remote
from relnotes.model.diagnostic import Warn

Messages = Callable[[], Iterable[tuple[str, str]]]
"""Reads the latest subjects and bodies, newest first."""

_SQUASH = re.compile(r".*\(#[0-9]+\)")
# This many pull requests on GitHub since the last one elsewhere show that the project has moved.
_MOVED_AFTER = 3


class Hosting(NamedTuple):
    forge: Forge
    home: Remote | None
    """Where its pull requests are."""
    on_github: Remote | None
    """The home, or a mirror. No other remote is ever asked, or given a token."""


def find_hosting(
    urls: Sequence[str], environment: Mapping[str, str], named: Forge | None, messages: Messages
) -> Hosting:
    urls = _with_environment(urls, environment)
    url = next(filter(_on_any_forge, urls), "")
    by_address = forge_at(url)
    is_gitea_job = "true" in (environment.get("GITEA_ACTIONS"), environment.get("FORGEJO_ACTIONS"))
    forge = named or (GITEA if is_gitea_job else by_address if by_address is not GITHUB else None)
    is_mirror = by_address is GITHUB and forge is not GITHUB
    merges = _foreign_merges(messages()) if not forge or is_mirror or not url else []
    forge = forge or (FORGES[merges[0].forge] if merges else GITHUB)
    if forge is GITHUB:
        remote = _github_remote(urls, environment)
        return Hosting(forge, remote, remote)
    if url and not is_mirror:
        return Hosting(forge, parse_remote(url, forge), None)
    pages = Counter(f"{m.server}/{m.project}" for m in merges if m.server and m.forge == forge.name)
    known = [*(url for url in urls if forge_at(url) is forge), *(page for page, _ in pages.most_common(1))]
    return Hosting(
        forge, parse_remote(known[0], forge) if known else None, _github_remote([url], environment)
    )


def for_this_clone(environment: Mapping[str, str], urls: Sequence[str], warn: Warn) -> Mapping[str, str]:
    """The environment, less what it says of a project that is neither this clone's nor a fork of it.

    A job of Actions names its own repository, whichever one it has cloned. Elsewhere a person named it.
    """
    named = environment.get("GITHUB_REPOSITORY", "")
    remotes = list(filter(None, map(_on_any_forge, urls)))
    names = {remote.name.lower() for remote in remotes}
    if not remotes or not SLUG.fullmatch(named) or named.partition("/")[2].lower() in names:
        return environment
    if environment.get("GITHUB_ACTIONS") != "true":
        warn(
            "other-repository",
            f"GITHUB_REPOSITORY names {named}, which is used, but this is a clone of {remotes[0].slug}",
        )
        return environment
    is_same_server = (
        urlsplit(environment.get("GITHUB_SERVER_URL", "")).hostname == urlsplit(remotes[0].server).hostname
    )
    foreign = ("GITHUB_REPOSITORY",) if is_same_server else ("GITHUB_REPOSITORY", "GITHUB_SERVER_URL")
    return {name: value for name, value in environment.items() if name not in foreign}


def _on_any_forge(url: str) -> Remote | None:
    """Read as Gitea's, a path is left as it is, and may have any number of parts."""
    return parse_remote(url, GITEA)


def _with_environment(urls: Sequence[str], environment: Mapping[str, str]) -> Sequence[str]:
    """The environment's word comes first."""
    remote = _github_remote(urls, environment)
    if remote and (environment.get("GITHUB_REPOSITORY") or environment.get("GITHUB_SERVER_URL")):
        return [remote.url, *urls]
    return urls


def _github_remote(urls: Iterable[str], environment: Mapping[str, str]) -> Remote | None:
    remote = next(filter(None, map(parse_remote, urls)), None)
    named = environment.get("GITHUB_REPOSITORY", "")
    slug = named if SLUG.fullmatch(named) else remote and remote.slug
    server = environment.get("GITHUB_SERVER_URL", "").rstrip("/") or (
        remote.server if remote else "https://github.com"
    )
    return Remote(server, slug) if slug else None


def _foreign_merges(messages: Iterable[tuple[str, str]]) -> list[Merged]:
    """The merges in other words than GitHub's, unless GitHub's are the newer or the more common."""
    foreign: list[Merged] = []
    merges = squashes = 0
    for subject, body in messages:
        merged = read_merge(subject, body)
        if merged and merged.forge != "github":
            foreign.append(merged)
        elif merged:
            merges += 1
        elif _SQUASH.fullmatch(subject):
            squashes += 1
        if not foreign and (merges or squashes >= _MOVED_AFTER):
            return []
    # Gitea words a squash as GitHub does.
    against = merges + (0 if foreign and foreign[0].forge == "gitea" else squashes)
    return foreign if len(foreign) > against else []
