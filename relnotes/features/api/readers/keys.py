"""A file's settings, options and environment variables, and which of them it warns of or refuses."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from relnotes.features.api.facts import Key
from relnotes.features.api.readers import environment, options, settings
from relnotes.features.api.readers.deprecations import SignReader
from relnotes.features.api.readers.messages import message_of
from relnotes.features.api.readers.source import Source, last_name, strings_in

_READERS = (settings, options, environment)
_PRINTS = ("print", "echo", "secho")
HINTS = (*(hint for reader in _READERS for hint in reader.HINTS), *(rf"{name}\(" for name in _PRINTS))
_REFUSAL = re.compile(r"removed|no longer|renamed|deprecated", re.IGNORECASE)


def keys_in(source: Source, signs: SignReader) -> Iterator[Key]:
    by_line: defaultdict[int, list[Key]] = defaultdict(list)
    by_name: defaultdict[str, dict[Key, None]] = defaultdict(dict)
    for reader in _READERS:
        for node in source.nodes_near(*reader.HINTS):
            for key in reader.keys_in(node, source):
                by_line[getattr(node, "lineno", 0)].append(key)
                by_name[key.name][key] = None
                yield key
    if not by_line:
        return
    for node in source.nodes_near("deprec", "remov", "no longer", "renam"):
        if not isinstance(node, ast.If):
            continue
        lines = range(node.test.lineno, (node.test.end_lineno or 0) + 1)
        tested = [key for line in lines for key in by_line[line]]
        for statement in node.body:
            call = statement.value if isinstance(statement, ast.Expr) else None
            if isinstance(call, ast.Call) and _tells_of_deprecation(call, source, signs):
                subject = re.split(r"(?i)deprecated|removed", message_of(call, source).subject)[0]
                said = dict.fromkeys(re.findall(r"[\w-]+", subject))
                named = [key for word in said if not word.isalpha() for key in by_name[word]]
                for key in named or [key for key in tested if key.name in said or not said]:
                    yield key._replace(state="deprecated")
            elif isinstance(statement, ast.Raise):
                text = " ".join(strings_in(statement))
                if _REFUSAL.search(text):
                    yield from (key._replace(state="refused") for key in tested if key.name in text)


def _tells_of_deprecation(call: ast.Call, source: Source, signs: SignReader) -> bool:
    """An application may simply print it."""
    if last_name(call) in _PRINTS:
        return message_of(call, source).says_deprecated
    return bool((sign := signs.of_call(call)) and not sign.via)
