"""A client for any OpenAI-compatible chat endpoint."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import requests

from relnotes.errors import GitHubError, InputError
from relnotes.formats.titles import one_line

_PATH = "/chat/completions"
_MAX_TOKENS = 400
_MAX_TOKENS_THINKING = 8192
# Servers have many more words for a reply that broke off than for one that ended.
_ENDED = frozenset({"stop", "stop_sequence", "eos", "eos_token", "end_turn", "complete"})
_MAX_REPLY_BYTES = 1024 * 1024
_TRIES = 3
_PASSING = frozenset({429, 500, 502, 503, 504})
_LONGEST_WAIT = 30


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    is_whole: bool
    lacked_room: bool = False
    """Its tokens went on thinking."""


@dataclass(frozen=True, slots=True)
class LanguageModel:
    url: str
    model: str
    key: str | None = field(repr=False)
    timeout: float

    def ask(self, messages: Sequence[Mapping[str, str]]) -> Reply:
        reply = self._ask(messages, _MAX_TOKENS)
        return self._ask(messages, _MAX_TOKENS_THINKING) if reply.lacked_room else reply

    def _ask(self, messages: Sequence[Mapping[str, str]], tokens: int) -> Reply:
        request = {"model": self.model, "messages": messages, "temperature": 0, "max_tokens": tokens}
        status, body = self._post(request)
        if status == 400 and (b"max_tokens" in body or b"temperature" in body):
            # Reasoning models refuse both settings.
            status, body = self._post({"model": self.model, "messages": messages})
        if status != 200:
            hint = "Check the key." if status in (401, 403) else None
            raise self._error(f"answered {status}{_complaint(body)}", hint)
        try:
            return _reply(json.loads(body)["choices"][0])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._error(
                "did not answer with a chat completion", "Most servers' URLs end in /v1."
            ) from None

    def _post(self, request: dict[str, Any]) -> tuple[int, bytes]:
        for attempt in range(1, _TRIES + 1):
            status, wait, body = self._post_once(request)
            if status not in _PASSING or attempt == _TRIES:
                break
            time.sleep(min(int(wait) if wait.isdecimal() else attempt, _LONGEST_WAIT))
        return status, body

    def _post_once(self, request: dict[str, Any]) -> tuple[int, str, bytes]:
        deadline, body = time.monotonic() + self.timeout, b""
        try:
            # A redirect would take the titles, and perhaps the key, to a host that the user did not name.
            with requests.post(
                self.url,
                json=request,
                auth=self._sign,
                timeout=self.timeout,
                allow_redirects=False,
                stream=True,
            ) as response:
                for chunk in response.iter_content(4096):
                    body += chunk
                    if len(body) > _MAX_REPLY_BYTES:
                        raise self._error("sent a reply of more than 1 MiB")
                    if time.monotonic() > deadline:
                        raise requests.Timeout
                return response.status_code, response.headers.get("Retry-After", ""), body
        except requests.Timeout:
            raise self._error(f"did not answer in {self.timeout:g} s", "Raise --llm-timeout.") from None
        except requests.RequestException as error:
            raise self._error(f"could not be reached, or broke off ({type(error).__name__})") from None

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Given as `auth` even with no key, or requests would send what ~/.netrc holds."""
        if self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"
        return request

    def _error(self, what: str, hint: str | None = None) -> GitHubError:
        what = what.replace(self.key, "…") if self.key else what
        return GitHubError(f"the model at {urlsplit(self.url).netloc.rpartition('@')[2]} {what}", hint=hint)


def find_model(
    url: str | None,
    model: str | None,
    key: str | None,
    timeout: float,
    environment: Mapping[str, str],
    *,
    offline: bool,
) -> LanguageModel:
    """From the arguments, else the environment. Nothing in a repository has a say, and no host is assumed."""
    if offline:
        raise InputError("--llm asks a server, and --offline forbids that")
    openai_url = environment.get("OPENAI_BASE_URL")
    url = url or environment.get("RELNOTES_LLM_URL") or openai_url
    model = model or environment.get("RELNOTES_LLM_MODEL") or environment.get("OPENAI_MODEL")
    # A key that was set for another service is not sent to this one.
    openai_key = environment.get("OPENAI_API_KEY") if url == openai_url else None
    key = (key or environment.get("RELNOTES_LLM_KEY") or openai_key or "").strip()
    if not url:
        raise InputError("--llm needs an endpoint", hint="Give --llm-url, or set RELNOTES_LLM_URL.")
    if not model:
        raise InputError("--llm needs a model's name", hint="Give --llm-model, or set RELNOTES_LLM_MODEL.")
    if not (key.isascii() and key.isprintable()):
        raise InputError("the model's key has characters that no key has")
    if not 0 < timeout <= 86_400:
        raise InputError("--llm-timeout must be more than 0 seconds, and at most a day")
    return LanguageModel(_chat_url(url), model, key or None, timeout)


def _chat_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
    except ValueError:
        pass
    raise InputError(
        "the model's endpoint is not an http or https URL", hint="For example: http://127.0.0.1:8080/v1"
    )


def _reply(choice: dict[str, Any]) -> Reply:
    message, reason = choice["message"], (choice.get("finish_reason") or "stop").lower()
    content = message.get("content") or ""
    parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
    texts = [part["text"] for part in parts if part["type"] == "text"]
    text = "".join(texts)
    thought = message.get("reasoning_content") or message.get("reasoning") or len(texts) < len(parts)
    has_thought = bool(thought) or "think>" in text or not text.strip()
    return Reply(text, reason in _ENDED, has_thought and reason in ("length", "max_tokens"))


def _complaint(body: bytes) -> str:
    try:
        error = json.loads(body)["error"]
        return f": {one_line(str(error['message'] if isinstance(error, dict) else error))}"
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
