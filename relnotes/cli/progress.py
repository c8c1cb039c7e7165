"""A progress bar, for log records that carry `progress=(done, total)`. Only a terminal shows it."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_bars: "dict[str, Progress]" = {}


def show_progress(title: str, done: int, total: int) -> None:
    if done >= total:
        if title in _bars:
            _bars.pop(title).stop()
    elif title in _bars:
        _bars[title].update(_bars[title].task_ids[0], completed=done)
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress

        columns = (title, BarColumn(), MofNCompleteColumn())
        _bars[title] = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        _bars[title].add_task(title, completed=done, total=total)
        _bars[title].start()
