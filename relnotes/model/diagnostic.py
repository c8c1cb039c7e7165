"""Warnings: what could not be read, or looks wrong, without stopping the work."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    """Stable, so that `ignore_warnings` can name it."""
    message: str
