"""Known issues, as one release sees them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownIssue:
    id: str
    title: str
    status: Literal["new", "carried", "fixed"]
