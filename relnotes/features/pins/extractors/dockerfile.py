"""Dockerfiles: images, version variables and `pip install` pins. A Jinja template is read as text."""

import re
from collections import ChainMap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from relnotes.errors import InputError
from relnotes.features.pins.expansion import Word, expand
from relnotes.features.pins.instructions import Instruction, Line, commands, escape_of, instructions
from relnotes.features.pins.occurrences import ANY_VERSION, Manifest, Occurrence, Role
from relnotes.features.pins.paths import suggests_support
from relnotes.features.pins.references import (
    Reference,
    literal,
    parse_image,
    parse_requirement,
    without_credentials,
)
from relnotes.limits import MAX_EXPANSION_DEPTH

_JINJA_STATEMENT = re.compile(r"\{%[^%\n]{0,300}%\}|(?<!\$)\{#[^#\n]{0,300}#\}")
_JINJA_VALUE = re.compile(r"\{\{[^{}\n]{0,300}\}\}")
_RENDERED = "${__rendered}"
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_ONE_VARIABLE = re.compile(r'"?\$(?:\w+|\{.*\})"?')
_PLATFORM_VARIABLE = re.compile(r"(?:TARGET|BUILD)(?:PLATFORM|OS|ARCH|VARIANT)|__rendered")
_PIN_VARIABLE = re.compile(r"(?:VERSION|TAG|REF|(?:^|_)COMMIT|_VER)$", re.IGNORECASE)
# As in `SOC_VERSION=ascend910b1`, which chooses a chip. A commit id or a `cuda12` has not this form.
_MODEL_NAME = re.compile(r"(?![a-f]{4})[a-z]{4,}[0-9]+[a-z]\w*")
_ORDINARY_WORD = re.compile(r"(?:^|_)(?:[HPX]REF|ETAG|HASHTAG)$", re.IGNORECASE)
_HAS_A_GAP = re.compile(r"^\D*$|^[-_.]|[-_.+]$|[-_.]{2}")
_SOURCE_IMAGE = re.compile(r"--from=(.+)|--mount=(?:.*,)?from=([^,]+).*")
_ASSIGNMENT = re.compile(r"(\w+)=(.*)")
_SHELL = re.compile(r"(?:^|[/ ])(?:ba|da|a|z)?sh(?: |$)")
_SCRIPT_OPTION = re.compile(r"-[a-z]*c")
_PIP = re.compile(r"(?:^|/)pip[0-9.]*$|^\$\{(?:UV_)?PIP(?:_CMD|_BIN)?\}$")
_PIP_OPTION_WITH_VALUE = re.compile(
    r"-[rciftC]|--(?:requirement|constraint|(?:extra-)?index(?:-url)?|find-links|target|python|prefix|root"
    r"|no-binary|only-binary|cache-dir|trusted-host|config-settings|index-strategy|torch-backend|proxy)"
)


@dataclass(slots=True)
class _Scope:
    """The variables of one stage, or of the lines above the first."""

    arguments: dict[str, Word] = field(default_factory=dict)
    environment: dict[str, Word] = field(default_factory=dict)
    declared: set[str] = field(default_factory=set)

    @property
    def variables(self) -> ChainMap[str, Word]:
        return ChainMap(self.environment, self.arguments)

    def copy(self) -> "_Scope":
        return _Scope(dict(self.arguments), dict(self.environment), set(self.declared))


def extract(text: str, file: str) -> Manifest:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise InputError("the file has merge conflict markers", file=file, line=line)
    build = _Build(file, escape_of(text))
    lines = _JINJA_VALUE.sub(_RENDERED, _JINJA_STATEMENT.sub("", text)).split("\n")
    for instruction in instructions(list(enumerate(lines, 1)), build.escape):
        build.follow(instruction)
    # A variable that fills in an image or a requirement would say the same thing twice.
    used = {
        line for s in build.occurrences if s.ecosystem != "variable" and s.version for line in s.lines[1:]
    }
    return Manifest(
        tuple(
            replace(s, role=Role.SUPPORT) if s.ecosystem == "variable" and s.lines[0] in used else s
            for s in build.occurrences
        )
    )


class _Build:
    """What is known so far, reading from the top."""

    def __init__(self, file: str, escape: str) -> None:
        self.escape = escape
        self.occurrences: list[Occurrence] = []
        self._file = file
        self._scope = self._globals = _Scope()
        self._stages: dict[str, _Scope] = {}
        self._stage = ""

    def follow(self, instruction: Instruction) -> None:
        keyword, *words = instruction.words or [Word("")]
        match keyword.text.upper():
            case "FROM":
                self._start_stage([word for word in words if not word.text.startswith("--")])
            case "ARG":
                for word in words:
                    self._argument(word)
            case "ENV":
                self._environment(words)
            case "COPY":
                self._source_images(words)
            case "RUN":
                self._source_images(words)
                if not instruction.mentions("install"):
                    return
                scope = self._scope.copy()
                if arguments := instruction.exec_form:
                    self._command(arguments, scope, 0)
                else:
                    self._run(instruction, scope, 0)

    def _start_stage(self, words: list[Word]) -> None:
        if not words:
            return
        base = expand(words[0], self._globals.variables, escape=self.escape).text
        parent = self._stages.get(base.lower())
        # `base-${TARGETARCH}` chooses among stages.
        start = base.lower().partition("$")[0]
        is_a_choice = "$" in base and start and any(name.startswith(start) for name in self._stages)
        self._stage = words[2].text.lower() if words[2:] else ""
        self._scope = parent.copy() if parent else _Scope()
        if parent is None and base != "scratch" and (":" in base or not is_a_choice):
            self._add_reference("image", parse_image, words[0], self._globals)
        self._stages[self._stage] = self._scope

    def _source_images(self, words: list[Word]) -> None:
        for word in words:
            if not word.text.startswith("--"):
                break
            if match := _SOURCE_IMAGE.fullmatch(word.text.replace('"', "")):
                source = word._replace(text=match[1] or match[2])
                if ":" in expand(source, self._scope.variables).text:
                    self._add_reference("image", parse_image, source, self._scope)

    def _argument(self, word: Word) -> None:
        name, equals, written = word.text.partition("=")
        scope, value = self._scope, None
        scope.declared.add(name)
        if equals:
            value = scope.arguments[name] = expand(
                Word(written, word.lines), scope.variables, escape=self.escape
            )
        elif name in self._globals.arguments:
            scope.arguments[name] = self._globals.arguments[name]
        self._add_variable(name, Word(written, word.lines), None if name in scope.environment else value)

    def _environment(self, words: list[Word]) -> None:
        if words and "=" not in words[0].text:
            words = [words[0]._replace(text=f"{words[0].text}={' '.join(word.text for word in words[1:])}")]
        # Each value sees the variables as they were before the instruction.
        values = {}
        for word in words:
            name, _, written = word.text.partition("=")
            values[name] = expand(Word(written, word.lines), self._scope.variables, escape=self.escape)
            self._add_variable(name, Word(written, word.lines), values[name])
        self._scope.environment |= values

    def _run(self, instruction: Instruction, scope: _Scope, depth: int) -> None:
        reads_a_script = False
        for command in commands(instruction.lines):
            self._command(command, scope, depth)
            texts = [word.text for word in command if word.text.upper() != "RUN" and word.text[:2] != "--"]
            if texts and any(text.startswith("<<") for text in texts):
                reads_a_script = texts[0].startswith("<<") or bool(_SHELL.search(texts[0]))
        if reads_a_script and instruction.heredocs:
            self._script(instruction.heredocs[0], scope, depth + 1)

    def _script(self, lines: Sequence[Line], scope: _Scope, depth: int) -> None:
        first = lines[0][1].strip() if lines else ""
        if depth < MAX_EXPANSION_DEPTH and (not first.startswith("#!") or _SHELL.search(first)):
            for instruction in instructions(lines, "\\", is_script=True):
                self._run(instruction, scope, depth)

    def _command(self, words: list[Word], scope: _Scope, depth: int) -> None:
        own = [word for word in words if word.text.upper() not in ("RUN", "EXPORT")]
        if len(own) == 1 and (assigned := _ASSIGNMENT.fullmatch(own[0].text)):
            scope.environment[assigned[1]] = expand(Word(assigned[2], own[0].lines), scope.variables)
        if not any("install" in word.text for word in words):
            return
        installing, after_pip, after_shell, previous = False, False, False, ""
        for word in words:
            filled = expand(word, scope.variables)
            if after_shell and _SCRIPT_OPTION.fullmatch(previous):
                self._script([(word.lines[0], filled.text)], scope, depth + 1)
            elif not installing:
                installing = after_pip and filled.text == "install"
                after_pip = after_pip or any(map(_PIP.search, filled.text.split()))
                after_shell = after_shell or bool(_SHELL.search(filled.text))
            elif _ONE_VARIABLE.fullmatch(word.text) and '"' not in word.text and " " in filled.text:
                # The shell splits a variable that is not in quotes.
                for text in filled.text.split():
                    self._add_requirement(Word(f"'{text}'", filled.lines), text, previous, scope)
                    previous = text
                continue
            else:
                self._add_requirement(word, filled.text, previous, scope)
            previous = filled.text

    def _add_requirement(self, word: Word, text: str, previous: str, scope: _Scope) -> None:
        if not text.startswith(("-", "$")) and not _PIP_OPTION_WITH_VALUE.fullmatch(previous):
            self._add_reference("python", parse_requirement, word, scope)

    def _add_reference(
        self, ecosystem: str, parse: Callable[[str], Reference | None], word: Word, scope: _Scope
    ) -> None:
        def is_blank(name: str) -> bool:
            # In a stage, a variable that was never declared may come from the base image.
            return (scope is self._globals or name in scope.declared) and not _PLATFORM_VARIABLE.fullmatch(
                name
            )

        filled = expand(word, scope.variables)
        found = parse(filled.text)
        if "$" in filled.text and not (found and found.version):
            # With no --build-arg, Docker leaves it empty, which may still name a version.
            blank = parse(expand(word, scope.variables, is_blank=is_blank).text)
            if blank and not _HAS_A_GAP.search(blank.version or ""):
                found = blank
            elif _RENDERED not in filled.text and (found or ecosystem == "image"):
                shown = without_credentials(filled.text)
                self._add(
                    ecosystem,
                    found.name if found else shown,
                    None,
                    filled,
                    f"{shown} is filled in at build time",
                )
                return
        if found:
            self._add(ecosystem, found.name, found.version, filled)

    def _add_variable(self, name: str, written: Word, value: Word | None) -> None:
        if _PIN_VARIABLE.search(name) and not _ORDINARY_WORD.search(name):
            # One that only passes another on is not a pin of its own.
            if value is None or (_ONE_VARIABLE.fullmatch(written.text) and value.lines[1:]):
                value = written._replace(text="")
            if not (name.upper().endswith("VERSION") and _MODEL_NAME.fullmatch(value.text)):
                self._add("variable", name, literal(without_credentials(value.text.strip())), value)

    def _add(self, ecosystem: str, name: str, version: str | None, word: Word, doubt: str = "") -> None:
        # A stage called `dev` is often the one that ships, so only tests, docs and the like are folded.
        role = Role.SUPPORT if suggests_support(self._stage.replace("dev", "")) else Role.REQUIRED
        self.occurrences.append(
            Occurrence(
                ecosystem,
                name,
                version,
                self._file,
                word.lines,
                role,
                slot=self._stage,
                incidental=version == ANY_VERSION,
                doubt=doubt,
            )
        )
