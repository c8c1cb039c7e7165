"""Text as people save it: with a BOM, CRLF, or as UTF-16 from PowerShell."""

import codecs
import json
from typing import NamedTuple

from relnotes.errors import InputError
from relnotes.formats.patterns import lazy_pattern
from relnotes.limits import MAX_CHANGELOG_LINES, MAX_FILE_BYTES

_LINE_END = lazy_pattern(r"\r\n|\r|\n")
_COLOUR_CODE = lazy_pattern(r"(?:\x1b\[|\x9b)[0-9;:]*+[mK]")
# Control characters would reach a terminal; direction overrides would make a text read as another.
_CONTROL = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")
_MARK = "\ufeff"
_LOOSELY = "relnotes-windows-1252"


class SavedText(NamedTuple):
    """A file's text, and what it takes to save it again as it was saved."""

    raw: str
    """With its own line ends."""
    encoding: str = "utf-8"
    mark: str = ""

    @property
    def text(self) -> str:
        """With LF line ends."""
        return unix_lines(self.raw)

    @property
    def newline(self) -> str:
        first = _LINE_END.search(self.raw)
        return first[0] if first else "\n"

    def encode(self, text: str) -> bytes:
        """Save text that has LF line ends in this file's manner."""
        return self.encode_raw(text.replace("\n", self.newline))

    def encode_raw(self, raw: str) -> bytes:
        return (self.mark + raw).encode(self.encoding)


def over_the_limit(limit: int) -> str:
    return f"is larger than the limit of {f'{limit >> 20} MiB' if limit >> 20 else f'{limit >> 10} KiB'}"


def within_limit(data: bytes, file: str, limit: int = MAX_FILE_BYTES) -> bytes:
    if len(data) > limit:
        raise InputError(f"the file {over_the_limit(limit)}", file=file)
    return data


def within_changelog_lines(text: str, file: str) -> str:
    if max(text.count("\n"), text.count("\r")) > MAX_CHANGELOG_LINES:
        raise InputError(f"the file has more than the limit of {MAX_CHANGELOG_LINES:,} lines", file=file)
    return text


def decode_file(data: bytes, file: str, *, limit: int = MAX_FILE_BYTES, loosely: bool = False) -> SavedText:
    """`loosely` is for another tool's file: a stray byte is taken as Windows-1252, unless the file is binary."""
    within_limit(data, file, limit)
    # Named with its byte order, a codec keeps the mark, and saves the file again as it was.
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    try:
        text = data.decode(encoding, _LOOSELY if loosely and b"\0" not in data else "strict")
    except UnicodeDecodeError as error:
        raise InputError(
            f"byte 0x{error.object[error.start]:02x} is not valid {encoding.upper()}",
            file=file,
            line=error.object.count(b"\n", 0, error.start) + 1,
            hint="Save the file as UTF-8.",
        ) from None
    return SavedText(text.removeprefix(_MARK), encoding, _MARK if text.startswith(_MARK) else "")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_LOOSELY, _as_windows_1252)


def decode_loosely(data: bytes) -> str:
    """Read UTF-8, taking each stray byte as Windows-1252. For history, which nobody can correct."""
    return data.decode(errors=_LOOSELY)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_colour(text: str) -> str:
    """Less the codes that come with what was copied from a terminal."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text or "\x9b" in text else text


def without_controls(text: str) -> str:
    """Tabs and line breaks stay. Call it before escaping: a colour code may part a `<` from its tag."""
    return text if text.replace("\n", "").isprintable() else _CONTROL.sub(" ", without_colour(text))
