"""Dependency pins."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Location:
    file: str
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pin:
    name: str
    old: str | None = None
    new: str | None = None
    changed: bool = False
    locations: tuple[Location, ...] = ()
    numbers: tuple[int, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
