"""Text as people save it: with a BOM, CRLF, or as UTF-16 from PowerShell."""

import codecs
from typing import NamedTuple

from relnotes.errors import InputError
from relnotes.formats.patterns import lazy_pattern
from relnotes.limits import MAX_FILE_BYTES

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = lazy_pattern(r"\r\n|\r|\n")
_STRAY_BYTE = lazy_pattern("[\udc80-\udcff]")


class SavedText(NamedTuple):
    """A file's text, and what it takes to save it again as it was saved."""

    raw: str
    """With its own line ends."""
    encoding: str = "utf-8"
    mark: bytes = b""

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
        return self.mark + raw.encode(self.encoding)


def decode_file(data: bytes, file: str, *, limit: int = MAX_FILE_BYTES) -> SavedText:
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit // 2**20} MiB", file=file)
    mark, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", _unmarked(data)))
    try:
        return SavedText(data[len(mark) :].decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        raise InputError(
            f"byte 0x{error.object[error.start]:02x} is not valid {encoding.upper()}",
            file=file,
            line=error.object.count(b"\n", 0, error.start) + 1,
            hint="Save the file as UTF-8.",
        ) from None


def _unmarked(data: bytes) -> str:
    """UTF-16 with no mark shows itself by the zero half of its first character."""
    if len(data) < 2 or (data[0] == 0) == (data[1] == 0):
        return "utf-8"
    return "utf-16-be" if data[0] == 0 else "utf-16-le"


def decode_loosely(data: bytes) -> str:
    """Read UTF-8, taking each stray byte as Latin-1. For history, which nobody can correct."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        escaped = data.decode(errors="surrogateescape")
        return _STRAY_BYTE.sub(lambda stray: chr(ord(stray[0]) - 0xDC00), escaped)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
