from contextlib import suppress
from functools import partial
from typing import Any

import click

from relnotes.cli import options
from relnotes.cli.completion import complete_version
from relnotes.cli.output import emit, log


@click.command("edit")
@click.argument("version", required=False, shell_complete=complete_version)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.from_option
@options.to_option
@options.package_option
@options.preset_option
@options.template_option
@click.option("--no-api", is_flag=True, help="Skip the reading of code.")
@options.model_options("Offer a language model's wording for a bullet.")
@options.common_options
def command(
    where: options.Where,
    port: int,
    no_browser: bool,
    preset: str | None,
    package: str | None,
    no_api: bool,
    **choices: Any,
) -> None:
    """Curate a release in the browser.

    Every edit is saved at once to the files in .relnotes/. The page publishes nothing.

    \b
    Examples:
      relnotes edit v1.3.1
      relnotes edit --no-browser --port 8000
    """
    import os
    import threading
    import webbrowser

    from relnotes.editor.editor import Choices, Editor
    from relnotes.editor.server import serve
    from relnotes.project.project import Project

    asks, url, name, key, timeout = (
        choices.pop(f"llm{o}") for o in ("", "_url", "_model", "_key", "_timeout")
    )
    model = None
    if asks or url or name:
        from relnotes.features.curation.language_model import find_model

        model = find_model(url, name, key, timeout, os.environ, offline=where["offline"])
    shared = {"-C": str(where["repo"]), "--config": where["config"], "--preset": preset, "--package": package}
    flags = [word for flag, value in shared.items() if value and value != "." for word in (flag, value)]
    editor = Editor(
        partial(Project, **where, preset=preset, package=package),
        Choices(**choices, api=not no_api, model=model, flags=flags),
    )

    def announce(address: str) -> None:
        emit(f"{address}\n")
        log.info("Edits are saved as you make them. Press Ctrl+C to stop.")
        if not no_browser:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with suppress(KeyboardInterrupt):
        serve(editor, port, announce)
