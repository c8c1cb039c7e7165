"""A changeset: front matter that gives each package's bump, then Markdown."""

import re

from relnotes.errors import InputError
from relnotes.features.author_notes.entries import BUMPS, Entry, numbers_in
from relnotes.features.author_notes.layouts import Layout
from relnotes.features.author_notes.readers.fields import front_matter

_OVERRIDE = re.compile(
    r"^ *+(?:(?:pr|pull|pull request): *+#?(?P<number>[0-9]++)|commit: *+(?P<commit>[0-9a-f]{7,64})"
    r"|(?:author|user): *+@?[\w-]++) *+$",
    re.IGNORECASE | re.MULTILINE,
)


def read(text: str, path: str, layout: Layout) -> list[Entry]:
    fields, body = front_matter(text, path)
    if fields is None:
        raise InputError("a changeset starts with its packages between two lines of ---", file=path, line=1)
    for package, bump in fields.data.items():
        if bump not in BUMPS:
            raise fields.error((package,), f"the bump of {package} is not one of {', '.join(BUMPS)}")
    overrides = list(_OVERRIDE.finditer(body))
    return [
        Entry(
            _OVERRIDE.sub("", body).strip(),
            numbers=numbers_in(" ".join(found["number"] or "" for found in overrides)),
            commit=next((found["commit"] for found in overrides if found["commit"]), None),
            packages=fields.data,
        )
    ]
