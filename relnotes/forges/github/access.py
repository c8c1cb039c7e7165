"""Which API to call, and which token may go there.

A clone chooses its own remotes, so a remote's host is never a reason to hand over a token.
"""

import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

from relnotes.errors import InputError
from relnotes.forges.remote import Remote

PUBLIC_HOST = "github.com"
_CLOUD_TOKENS = ("GITHUB_TOKEN", "GH_TOKEN")
_SERVER_TOKENS = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
_TOKEN = re.compile(r"[!-~]+")
_GH_SECONDS = 10


class Endpoint(NamedTuple):
    api_url: str
    host: str
    """The name that a person logs in to, such as `github.com`."""
    variables: tuple[str, ...]
    """The environment variables whose tokens are meant for this host."""


@dataclass(frozen=True, slots=True)
class Token:
    value: str = field(repr=False)
    source: str


def find_endpoint(remote: Remote, environment: Mapping[str, str]) -> Endpoint:
    api_url, server = (_url_in(environment, name) for name in ("GITHUB_API_URL", "GITHUB_SERVER_URL"))
    host = urlsplit(remote.server).netloc
    api_host, server_host = _host_of(api_url), _host_of(server)
    # A job may clone from another server than its own, to which its API and its token do not belong.
    is_elsewhere = bool(server) and server_host != _host_of(remote.server)
    if api_url and (not is_elsewhere or api_host == host):
        return Endpoint(api_url, api_host, _named_variables(api_host))
    if server and not is_elsewhere:
        return Endpoint(_api_url(server_host, server), server_host, _named_variables(server_host))
    variables: tuple[str, ...] = ()
    if host in (PUBLIC_HOST, environment.get("GH_HOST", "").lower()):
        if not _is_cloud(host):
            variables = _SERVER_TOKENS
        elif not is_elsewhere:
            variables = _CLOUD_TOKENS
    # Always https: a remote may not have a token sent in the clear.
    return Endpoint(_api_url(host, f"https://{host}"), host, variables)


def token_in(environment: Mapping[str, str], endpoint: Endpoint) -> Token | None:
    for name in endpoint.variables:
        if value := environment.get(name, "").strip():
            if not _TOKEN.fullmatch(value):
                raise InputError(f"{name} is not a token: it has a space, a line break or a non-ASCII letter")
            return Token(value, name)
    return None


def token_from_gh(environment: Mapping[str, str], endpoint: Endpoint) -> Token | None:
    """The token of a `gh auth login` to that very host."""
    # With these set, gh would answer with them for any host.
    clean = {name: value for name, value in environment.items() if name not in _CLOUD_TOKENS + _SERVER_TOKENS}
    command = [environment.get("GH_PATH") or "gh", "auth", "token", "--hostname", endpoint.host]
    if endpoint.host.startswith("-"):
        return None
    try:
        done = subprocess.run(
            command, env=clean, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GH_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    value = done.stdout.decode(errors="replace").strip()
    return Token(value, "`gh auth token`") if _TOKEN.fullmatch(value) else None


def how_to_log_in(endpoint: Endpoint) -> str:
    login = "gh auth login" if endpoint.host == PUBLIC_HOST else f"gh auth login --hostname {endpoint.host}"
    if endpoint.variables:
        return f"Set {endpoint.variables[0]}, or run `{login}`."
    return (
        f"If {endpoint.host} runs GitHub, set GITHUB_SERVER_URL and GITHUB_TOKEN (in a job, GITHUB_API_URL too), "
        f"or run `{login}`."
    )


def _host_of(url: str) -> str:
    host = urlsplit(url).netloc.lower()
    return host.removeprefix("api.") if _is_cloud(host.removeprefix("api.")) else host


def _is_cloud(host: str) -> bool:
    return host == PUBLIC_HOST or host.endswith(".ghe.com")


def _named_variables(host: str) -> tuple[str, ...]:
    return _CLOUD_TOKENS if _is_cloud(host) else _CLOUD_TOKENS + _SERVER_TOKENS


def _api_url(host: str, server: str) -> str:
    return f"https://api.{host}" if _is_cloud(host) else f"{server}/api/v3"


def _url_in(environment: Mapping[str, str], name: str) -> str:
    url = environment.get(name, "").strip().rstrip("/")
    try:
        parts = urlsplit(url)
        fits = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in url
    except ValueError:
        fits = False
    if url and not fits:
        raise InputError(f"{name} must be a URL such as https://github.example, with no user or password")
    return url
