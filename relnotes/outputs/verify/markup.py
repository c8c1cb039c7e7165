"""Notes as plain Markdown lines. Every line keeps its place, which no parser's tree gives for inline text."""

import re
from collections.abc import Sequence

from relnotes.formats.markdown import marking_code
from relnotes.formats.patterns import lazy_pattern

_COMMENT = lazy_pattern(r"(?s)(?P<code>`[^`\n]*+`)|(?<!\\)<!--.*?(?:-->|\Z)")
_ADORNMENT = lazy_pattern(r"""([=\-~^"'`#*+_.:])\1{2,}+\s*+""")
_RST_TARGET = lazy_pattern(r"\s*+\.\. _`?(?P<label>[^`:]++)`?: ++(?P<url>\S++)")
_RST_UNREAD = lazy_pattern(r"\s*+\.\.(?:$| (?:code|code-block|sourcecode|raw)::| (?![\w:-]+::))")
_RST_RULE = lazy_pattern(r"\s*+\+[-=+]++\s*+")


def markdown_prose(text: str) -> list[str]:
    """Without code blocks and comments."""
    lines = text.split("\n")
    marked = marking_code(line.lstrip(" \t>") for line in lines)
    prose = "\n".join("" if is_code else line for line, (_, is_code) in zip(lines, marked, strict=True))
    return _COMMENT.sub(lambda m: m["code"] or "\n" * m[0].count("\n"), prose).split("\n")


def rst_prose(text: str) -> list[str]:
    """Likewise, with titles and link targets spelt as Markdown's."""
    lines = text.expandtabs().split("\n")
    prose = list(lines)
    styles: list[tuple[str, bool]] = []
    unread_beyond: int | None = None
    for place, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if unread_beyond is not None and (indent > unread_beyond or not line.strip()):
            prose[place] = ""
            continue
        unread_beyond = None
        if target := _RST_TARGET.match(line):
            prose[place] = f"[{target['label']}]: {target['url']}"
        elif _RST_UNREAD.match(line):
            prose[place], unread_beyond = "", indent
        elif line.rstrip().endswith("::") and not line.lstrip().startswith(".. "):
            unread_beyond = len(line) - len(re.sub(r"^\s*(?:[-*+] +)?", "", line))
        elif _RST_RULE.fullmatch(line):
            prose[place] = "|---|" if "=" in line else "|"
        elif _ADORNMENT.fullmatch(line):
            prose[place] = ""
            if place and prose[place - 1].strip():
                style = (line[0], _is_overlined(lines, place))
                styles += [style] * (style not in styles)
                prose[place - 1] = f"{'#' * min(styles.index(style) + 1, 6)} {lines[place - 1].strip()}"
    return prose


def _is_overlined(lines: Sequence[str], underline: int) -> bool:
    return underline > 1 and lines[underline - 2].rstrip() == lines[underline].rstrip()
