"""The signs of deprecation in a docstring."""

import re
from collections.abc import Sequence

from relnotes.features.api.facts import Sign
from relnotes.features.api.readers.messages import Message

_DIRECTIVE = re.compile(r"^( *)\.\. (?:version-)?deprecated::.*((?:\n(?:\1 +.*)?)*)", re.MULTILINE)
_VERSION_NOTE = re.compile(r"^\.\. version-?changed::.*((?:\n +.*)*)", re.MULTILINE)
_NAMES_DEPRECATED = re.compile(
    r"((?:``\w+``(?:,? and |,? or |, )?)+) (?:parameter|argument|keyword)s? (?:is|are|ha\w+ been) deprecated"
)
_DOCUMENTED = re.compile(r"(?::param (?:\S+ )?)?(\w+)")


def in_docstring(text: str, name: str, parameters: Sequence[str]) -> list[Sign]:
    """Sphinx's directive is about the whole, or about the entry that it is indented under."""
    if "deprecated" not in text:
        return []
    notes = " ".join(" ".join(_VERSION_NOTE.findall(text)).split())
    listed = re.findall(r"``(\w+)``", " ".join(_NAMES_DEPRECATED.findall(notes)))
    signs = [Sign((each,), whole=False, only_noted=True) for each in listed]
    for match in _DIRECTIVE.finditer(text):
        message = Message(match[0].partition("::")[2], ())
        if match[1]:
            above = (
                line for line in reversed(text[: match.start()].split("\n")) if line[: len(match[1])].strip()
            )
            if entry := _DOCUMENTED.match(next(above, "").strip()):
                # It may be about some of the parameter's values only.
                sure = bool(
                    re.search(rf"\b(?:this \w+|{entry[1]}\W*(?: \w+)?) (?:is|has|was|will)", match[2], re.I)
                )
                signs.append(Sign((entry[1],), False, sure, replacement=message.replacement))
            continue
        words = re.findall(r"\w+", message.subject)
        quoted = tuple(
            each for each in re.findall(r"[`'\"*](\w+)[`'\"*=]", message.subject) if each in parameters
        )
        sure = not quoted and bool(name in words or len(words) < 8 or re.search(r"\b[Tt]his \w+ ", match[2]))
        signs.append(Sign(quoted, not quoted, sure and bool(name), replacement=message.replacement))
    return signs
