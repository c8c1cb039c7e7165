"""Telling a rate limit from other refusals, and how long it lasts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from relnotes.forges.github.faults import errors_in, words_of

# What GitHub asks for when it names no time.
_UNSTATED_SECONDS = 60
_LONGEST_SECONDS = 86_400


@dataclass(frozen=True, slots=True)
class RateLimit:
    name: str
    seconds: int


def find_rate_limit(status: int, headers: Mapping[str, str], data: Any, now: float) -> RateLimit | None:
    """Goes by the body: `remaining` is 0 on the last good reply, and can be above 0 on a refusal."""
    # GraphQL lists its errors in a good reply. REST's refusal is one error.
    errors = [data] if status != 200 and isinstance(data, dict) else errors_in(data)
    said = " ".join(map(words_of, errors))
    retry_after = _number(headers.get("retry-after"))
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    is_secondary = "secondary rate" in said or "abuse detection" in said
    is_named = is_secondary or "rate limit" in said
    is_implied = status == 429 or (status == 403 and (retry_after is not None or is_spent))
    if not is_implied and not (is_named and status in (200, 403)):
        return None
    reset = _number(headers.get("x-ratelimit-reset"))
    if retry_after is not None:
        seconds = retry_after
    elif reset is not None and (is_spent or (is_named and not is_secondary)):
        seconds = max(reset - now, 0) + 1
    else:
        seconds = _UNSTATED_SECONDS
    name = "secondary rate limit" if is_secondary else "rate limit"
    return RateLimit(name, math.ceil(min(seconds, _LONGEST_SECONDS)))


def _number(header: str | None) -> float | None:
    try:
        value = float(header or "")
    except ValueError:
        return None
    return value if 0 <= value < math.inf else None
