"""Writing once, even where a reply is lost."""

import logging
from collections.abc import Callable
from time import sleep
from typing import TYPE_CHECKING, Any

from relnotes.forges.github.faults import NoAnswerError, RefusedError
from relnotes.forges.github.records import Request

if TYPE_CHECKING:
    from relnotes.forges.github.client import Client

log = logging.getLogger(__name__)

# GitHub's lists may take a moment to show what was just written.
_PAUSES = (2.0, 4.0, 8.0)


Replan = Callable[[], Request | None]
"""Looks at GitHub again, and says what is still to be sent."""


def send(client: "Client", request: Request, replan: Replan) -> Any:
    """GitHub's reply; or None if there was none, and a second look showed that the work is done."""
    for pause in _PAUSES:
        try:
            return client.write(request.method, request.path, request.fields)
        except (NoAnswerError, RefusedError) as error:
            if isinstance(error, RefusedError) and not _is_a_duplicate(error):
                raise
            failure = error
        log.info("%s; looking at what is there before trying again.", failure.message)
        sleep(pause)
        if (remaining := replan()) is None:
            return None
        request = remaining
    failure.hint = "It is safe to run this again."
    raise failure


def _is_a_duplicate(error: RefusedError) -> bool:
    return any(objection.get("code") == "already_exists" for objection in error.objections)
