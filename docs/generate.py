"""Write the references that come from the code: commands, settings, rules, codes, limits and schemas.

Also the parsed copy of the built-in rules.
"""

import dataclasses
import inspect
import json
import re
import sys
import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path

import click
from ruamel.yaml import YAML

import relnotes
from relnotes.classify.categories import CategoriesFile
from relnotes.cli import cli
from relnotes.features.curation.schema import CurationFile
from relnotes.features.known_issues.schema import Ledger
from relnotes.formats.markdown import cell
from relnotes.formats.schema import json_schema
from relnotes.project.settings import Settings
from relnotes.storage.defaults import PARSED_RULES, parsed_rules

ROOT = Path(__file__).parents[1]
if __name__ == "__main__":
    sys.path.append(str(ROOT))

from docs import source_facts  # noqa: E402

GENERATED = "<!-- Written by docs/generate.py. Edit the code, then run it. -->\n"
COMMON_OPTIONS = {"repo", "config", "offline", "verbose", "quiet"}
SHARED_KEYWORDS = ("repo", "config", "offline")
FILES = {
    "config": ("config.yaml", Settings),
    "categories": ("categories.yaml", CategoriesFile),
    "known-issues": ("known-issues.yaml", Ledger),
    "curation": ("releases/<tag>.yaml", CurationFile),
}
TYPE_NAMES = {"string": "text", "integer": "number", "boolean": "true or false"}

COMMANDS_INTRO = """\
# Commands

```sh
relnotes draft v1.3.1 --format json --quiet
```

Only the result is printed to stdout, so it can be piped; all else is on stderr. A terminal gets progress bars,
and colour unless `NO_COLOR` is set. Paths in options start at `-C`.

| Exit status | Meaning |
|---|---|
| 0 | Success |
| 1 | A check found something, or `--strict` met a warning |
| 2 | The arguments, a settings file or other input is wrong |
| 3 | Git or GitHub failed |
| 130, 141 | Interrupted; the reader of stdout went away |

Every command takes these, after its name:
"""
LIBRARY_INTRO = """\
# The library

Each command is one typed function of the package `relnotes`. What the package exports is public, with the fields
of the records that it returns; every submodule is private.

```python
import relnotes

release = relnotes.draft("v1.3.1", repo=".", offline=True)
fixes = [change for change in release.changes if change.status == "listed" and change.category == "fix"]
print(relnotes.render_notes(release, repo="."))
```

`repo`, `config` and `offline` are the command line's `-C`, `--config` and `--offline`. Results are frozen
dataclasses with their `warnings` in them, and progress goes to the logger `relnotes`. Failures are
`RelnotesError`s, with `message`, `file`, `line`, `hint` and `exit_status`: `InputError` for bad input,
`CheckError` for a refusal, `GitError` and `GitHubError`.

## The release document

`draft --format json` prints a `Release`, and [templates](templates.md) see the same data. Its JSON Schema is
[schemas/release.json](schemas/release.json). `title` is plain text; `summary` and `text` are Markdown. A change's
`id` is its original's number, else its own, else its short sha. Its `status` is one of:

| Status | Meaning |
|---|---|
| `listed` | Announced |
| `noise` | Matched by a noise rule, and printed only in the full record |
| `reverted` | Cancelled within the range |
| `shipped` | Already in the baseline, under another commit |
| `hidden` | Left out by a person |

## Functions
"""
SETTINGS_INTRO = """\
# Settings

```yaml
# .relnotes/config.yaml
project: Kestrel
cite: original
ignore_warnings: [unresolved-pin]
```

All files are optional and live in `.relnotes/`. They are read from `--config`, else from the work tree, else in
a bare repository from `HEAD`. An unknown key is an error. Where a list is expected, one value may stand alone.
Files may be UTF-8, UTF-16 or UTF-32, and end in `.yaml` or `.yml`. Values are read as text, so `1.10` needs no
quotes. `"#123"` does, since YAML takes it for a comment.

Each file has a JSON Schema in [schemas/](schemas), beside that of the [release document](schemas/release.json).
To have an editor complete and check a file, copy its schema into your repository and name it on the file's first
line: `# yaml-language-server: $schema=config.json`.
"""
RULES_INTRO = """\
# Built-in rules

```sh
relnotes explain 22 v1.3.1
```

`explain` names the rule that placed a change. These are the rules of [categories.yaml](../categories.yaml), which also
has their patterns. [Override or switch off](classification.md#your-own-rules) any of them by its name.
"""
CODES_INTRO = """\
# Codes

```yaml
# .relnotes/config.yaml
ignore_warnings: [unresolved-pin]
```

`--strict` fails on any warning, and `ignore_warnings` drops one by its code. Codes stay the same between versions.
"""
CODE_GROUPS = {
    "review": "The review list",
    "history": "Warnings: the repository",
    "curation": "Warnings: curation and the changelog",
    "issues": "Warnings: known issues",
    "github": "Warnings: GitHub",
    "perf": "Warnings: `perf`",
    "verify": "Findings of `verify`",
    "pins": "Findings of `pins check`",
    "perf-check": "Findings of `perf check`",
    "others": "Others",
}
LIMITS_INTRO = """\
# Limits

```text
error: .relnotes/config.yaml:1: values are nested deeper than the limit of 64
```

Input is bounded well above real use, so that a damaged or hostile file fails fast.
"""


def table(headers: list[str], rows: list[list[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join(f"| {' | '.join(map(cell, line))} |\n" for line in lines)


def commands(group: click.Group, path: str) -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        elif not command.hidden:
            yield f"{path} {name}", command


def options_table(command: click.Command, *, common: bool) -> str:
    options = [
        p for p in command.params if isinstance(p, click.Option) and (p.name in COMMON_OPTIONS) == common
    ]
    records = filter(None, (option.get_help_record(click.Context(command)) for option in options))
    rows = [[f"`{usage}`", text] for usage, text in records]
    return table(["Option", "Meaning"], rows) if rows else ""


def commands_page() -> str:
    found = dict(commands(cli, "relnotes"))
    parts = [GENERATED + COMMANDS_INTRO, options_table(found["relnotes draft"], common=True)]
    for name, command in found.items():
        arguments = command.collect_usage_pieces(click.Context(command))[1:]
        parts.append(f"## `{' '.join([name, *arguments])}`\n")
        for paragraph in inspect.cleandoc(command.help).split("\n\n"):
            is_literal = paragraph.startswith("\b\n")
            parts.append(f"```text\n{paragraph[2:]}\n```\n" if is_literal else f"{paragraph}\n")
        parts.append(options_table(command, common=False))
    return "\n".join(filter(None, [*parts, *action_tables()]))


def read_yaml(name: str) -> dict:
    return YAML(typ="safe").load(ROOT / name)


def action_tables() -> list[str]:
    action = read_yaml("action.yml")
    inputs = [
        [f"`{name}`", as_code(each["default"]), each["description"]]
        for name, each in action["inputs"].items()
    ]
    outputs = [[f"`{name}`", each["description"]] for name, each in action["outputs"].items()]
    hooks = [[f"`{hook['id']}`", hook["description"]] for hook in read_yaml(".pre-commit-hooks.yaml")]
    return [
        "## The action\n",
        table(["Input", "Default", "Meaning"], inputs),
        table(["Output", "Meaning"], outputs),
        "## Hooks\n",
        table(["Hook", "Checks"], hooks),
    ]


def as_code(values: str | list[str] | None) -> str:
    return ", ".join(
        f"`{value}`" for value in ([values] if isinstance(values, str) else values or ()) if value
    )


def in_words(rule: dict) -> str:
    """A rule's signs and conditions. Patterns are only mentioned, being long."""
    parts = []
    for key, value in rule.items():
        if isinstance(value, dict):
            parts.append(f"**{key}** ({in_words(value)})")
        elif key in ("patterns", "body"):
            parts.append("a pattern in the title" if key == "patterns" else "a pattern in the body")
        elif key not in ("title", "category"):
            parts.append(f"**{key}** {as_code(value if isinstance(value, list) else str(value))}")
    return "; ".join(parts)


def rules_table(named: dict, shown: str | None = None) -> str:
    rows = [[f"`{name}`", *([rule[shown]] if shown else []), in_words(rule)] for name, rule in named.items()]
    return table(["Name", *([shown.title()] if shown else []), "Matches"], rows)


def rules_page() -> str:
    rules = read_yaml("categories.yaml")
    parts = [
        GENERATED + RULES_INTRO,
        "## Categories\n\nOf two that a change's labels fit, the first wins.\n",
        rules_table(rules["categories"], "title"),
        "## Flags\n",
        rules_table(rules["flags"]),
        "## Noise\n",
        rules_table(rules["noise"]),
        "## Corrections\n\nThey run in order, and each may move a change to its category. None overrules a label.\n",
        rules_table(rules["rules"], "category"),
    ]
    for key in ("backports", "reverts"):
        places = [
            [place, as_code([name for name, spelling in rules[key].items() if place in spelling])]
            for place in ("subject", "body", "branch")
        ]
        parts += [f"## Spellings of {key}\n", table(["Read in the", "Names"], places)]
    for name, preset in rules["presets"].items():
        parts += [
            f"## The `{name}` preset\n",
            rules_table(preset["categories"], "title"),
            rules_table(preset["rules"], "category"),
            f"Its themes are {', '.join(preset['highlights']['themes'])}.\n",
        ]
    return "\n".join(parts)


def code_meanings() -> dict[str, dict[str, str]]:
    """By group. A code that codes.toml lacks is explained by its own message."""
    groups = tomllib.loads((ROOT / "docs/codes.toml").read_text("utf-8"))
    found = source_facts.codes(source_facts.sources())
    others = {code: found[code] for code in sorted(set(found).difference(*groups.values()))}
    return {**groups, "others": others}


def codes_page() -> str:
    parts, meanings = [GENERATED + CODES_INTRO], code_meanings()
    for group, title in CODE_GROUPS.items():
        if rows := [[f"`{code}`", meaning] for code, meaning in meanings[group].items()]:
            parts += [f"## {title}\n", table(["Code", "Meaning"], rows)]
    return "\n".join(parts)


def amount(name: str, value: int) -> str:
    if name.endswith("_BYTES"):
        return f"{value / 2**20:g} MiB" if value >= 2**20 else f"{value / 2**10:g} KiB"
    return f"{value:,} characters" if name.endswith("_CHARS") else f"{value:,}"


def limits_page() -> str:
    rows = [[f"`{name}`", amount(name, value), meaning] for name, value, meaning in source_facts.bounds()]
    return "\n".join([GENERATED + LIMITS_INTRO, table(["Limit", "Value", "Meaning"], rows)])


def type_name(schema: dict) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "anyOf" in schema:
        choices = [choice for choice in schema["anyOf"] if choice.get("type") != "null"]
        lists = [choice for choice in choices if choice.get("type") == "array"]
        return " or ".join(dict.fromkeys(map(type_name, lists or choices)))
    if schema.get("type") == "array":
        return f"list of {type_name(schema['items'])}"
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return f"map of {type_name(values)}" if isinstance(values, dict) else "map"
    return TYPE_NAMES.get(schema.get("type"), "any")


def keys_table(schema: dict) -> str:
    rows = []
    for key, field in schema["properties"].items():
        default = field.get("default")
        shown = "" if default in (None, []) else f"`{json.dumps(default).strip(chr(34))}`"
        required = key in schema.get("required", ())
        rows.append(
            [f"`{key}`", type_name(field), "required" if required else shown, field.get("description", "")]
        )
    return table(["Key", "Type", "Default", "Meaning"], rows)


def settings_page() -> str:
    parts = [GENERATED + SETTINGS_INTRO]
    for name, model in FILES.values():
        schema = json_schema(model)
        parts += [f"## `{name}`\n", keys_table(schema)]
        for title, part in schema.get("$defs", {}).items():
            parts += [
                f"### {title}\n",
                part.get("description") and f"{part['description']}\n",
                keys_table(part),
            ]
    return "\n".join(filter(None, parts))


def library_page() -> str:
    parts = [GENERATED + LIBRARY_INTRO]
    public = {name: getattr(relnotes, name) for name in relnotes.__all__}
    for name, function in public.items():
        if inspect.isfunction(function):
            signature = inspect.signature(function)
            own = [
                p.replace(annotation=p.empty)
                for p in signature.parameters.values()
                if p.name not in SHARED_KEYWORDS
            ]
            shared = "".join(
                f", {keyword}=" for keyword in SHARED_KEYWORDS if keyword in signature.parameters
            )
            call = str(inspect.Signature(own)).removesuffix(")") + shared
            result = re.sub(r"(?:\w+\.)+", "", inspect.formatannotation(signature.return_annotation))
            line = f"{name}{call.replace('(, ', '(*, ')}) -> {result}"
            parts += [
                f"### `{name}`\n",
                f"```text\n{textwrap.fill(line, 100, subsequent_indent='    ')}\n```\n",
            ]
            parts.append(f"{inspect.getdoc(function)}\n")
    records = [
        [f"`{name}`", ", ".join(f"`{field.name}`" for field in dataclasses.fields(record))]
        for name, record in public.items()
        if dataclasses.is_dataclass(record)
    ]
    return "\n".join([*parts, "## Records\n", table(["Record", "Fields"], records)])


def schemas() -> dict[str, dict]:
    of_files = {name: json_schema(model) for name, (_, model) in FILES.items()}
    return {**of_files, "release": relnotes.release_schema()}


def pages() -> dict[str, str]:
    files = {f"schemas/{name}.json": json.dumps(each, indent=2) + "\n" for name, each in schemas().items()}
    return {
        "commands.md": commands_page(),
        "settings.md": settings_page(),
        "rules.md": rules_page(),
        "codes.md": codes_page(),
        "limits.md": limits_page(),
        "library.md": library_page(),
        **files,
        f"../relnotes/storage/{PARSED_RULES.name}": parsed_rules(),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
