"""Sphinx's roles, and those of its usual extensions, as Markdown: code, links, numbers and logins."""

import re

from relnotes.formats.markdown import code, escape, link, split_code_spans

_TITLED = re.compile(r"(?P<title>.*\S) ?<(?P<target>[^<>]++)>")
_MYST_ROLE = re.compile(r"(?<![\w$\\])\{(?P<role>[a-z][\w:+.-]{0,80})\}\Z")
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}")
_NUMBERS = re.compile(r"#?[0-9]++(?:, ?#?[0-9]++)*+")
_PEOPLE = ("user", "ghuser", "github-user", "gh-user")
_NUMBERED = ("issue", "pr", "pull", "gh", "ghissue", "ghpull", "gh-issue", "gh-pr", "pull-request")
_PROSE = ("ref", "doc", "term", "abbr", "dfn", "guilabel", "menuselection", "sub", "sup", "download")
_CALLED = ("func", "meth")
_EMPHASIS = {"emphasis": "*", "strong": "**"}
# The label, and the address, of a numbered document.
_DOCUMENTS = {
    "pep": ("PEP ", "https://peps.python.org/pep-{:0>4}/"),
    "rfc": ("RFC ", "https://datatracker.ietf.org/doc/html/rfc{}"),
    "cve": ("CVE-", "https://www.cve.org/CVERecord?id=CVE-{}"),
    "cwe": ("CWE-", "https://cwe.mitre.org/data/definitions/{}.html"),
    "ghsa": ("GHSA-", "https://github.com/advisories/GHSA-{}"),
    "bpo": ("bpo-", "https://bugs.python.org/issue{}"),
}


def without_myst_roles(markdown: str) -> str:
    """Sphinx's Markdown writes a role as {func}`boil`, which GitHub would show with its braces."""
    parts = split_code_spans(markdown)
    for at in range(1, len(parts), 2):
        if not parts[at].startswith("``") and (found := _MYST_ROLE.search(parts[at - 1])):
            parts[at - 1] = parts[at - 1][: found.start()]
            parts[at] = role_as_markdown(found["role"], " ".join(parts[at].strip("`").split()))
    return "".join(parts)


def role_as_markdown(role: str, text: str) -> str:
    """`role` may have a domain or an inventory before it, and is empty for bare backticks."""
    role = role.lower().rpartition(":")[2]
    titled = _TITLED.fullmatch(text) if role else None
    title, target = (titled["title"], titled["target"]) if titled else (None, text)
    if role in _PEOPLE and _LOGIN.fullmatch(login := target.removeprefix("@")):
        return f"@{login}"
    if role in _NUMBERED and _NUMBERS.fullmatch(target):
        numbers = ", ".join(f"#{number}" for number in re.findall("[0-9]+", target))
        return f"{escape(title)} ({numbers})" if title else numbers
    if role in _DOCUMENTS:
        label, address = _DOCUMENTS[role]
        number, mark, anchor = target.removeprefix(label).partition("#")
        return link(escape(title or label + number), address.format(number) + mark + anchor)
    if role in _EMPHASIS:
        return f"{_EMPHASIS[role]}{escape(text)}{_EMPHASIS[role]}"
    if role in (*_PEOPLE, *_NUMBERED, *_PROSE) and (title or role not in ("ref", "doc")):
        return escape(title or target)
    if title or not role:
        return code(title or target)
    name = target.lstrip("!")
    name = name.rpartition(".")[2].lstrip("~") if name.startswith("~") else name
    return code(f"{name.lstrip('.')}()" if role in _CALLED and not name.endswith(")") else name)
