"""Markdown notes as the body of a web page, in which no raw HTML but our own folds survives."""

import re
from functools import cache
from html import escape, unescape
from typing import Any

import mistune

from relnotes.formats.markdown import whole_addresses

_FOLD = re.compile(r"<details>\s*<summary>(?P<label>[^<>]*)</summary>|</details>")
_COMMENT = re.compile(r"<!--(?:(?!-->).)*-->", re.DOTALL)


class _Renderer(mistune.HTMLRenderer):
    def block_html(self, html: str) -> str:
        html = html.strip()
        if _COMMENT.fullmatch(html):
            return ""
        fold = _FOLD.fullmatch(html)
        if fold is None:
            return super().block_html(html)
        if fold["label"] is None:
            return "</details>\n"
        return f"<details>\n<summary>{escape(unescape(fold['label']))}</summary>\n"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        # The page loads nothing from elsewhere.
        return self.link(text or escape(url), url, title)


def markdown_to_html(markdown: str, *, as_release: bool = False) -> str:
    """On a release's page, GitHub keeps line breaks, and links bare addresses."""
    return str(_converter(as_release)(markdown))


@cache
def _converter(as_release: bool) -> mistune.Markdown:
    plugins: list[Any] = ["table", "strikethrough", "url" if as_release else whole_addresses]
    return mistune.create_markdown(renderer=_Renderer(escape=True), hard_wrap=as_release, plugins=plugins)
