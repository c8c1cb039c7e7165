"""From a file, or a folder with a JSON file for each point, to its table.

The content decides the format, as a pasted table has any name.
"""

import re
from pathlib import Path

from relnotes.errors import InputError
from relnotes.features.perf.compare.json_rows import is_json, json_table
from relnotes.features.perf.compare.table import Table
from relnotes.features.perf.compare.text_rows import text_table
from relnotes.formats.markdown import FENCE
from relnotes.formats.text import decode_file, without_colour
from relnotes.storage.files import read_bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_results(path: Path) -> Table:
    files = sorted([*path.rglob("*.json"), *path.rglob("*.jsonl")], key=_natural) if path.is_dir() else [path]
    if not files:
        raise InputError("the folder has no .json or .jsonl file", file=str(path))
    tables = list(map(_read_file, files))
    return Table(str(path), tuple(row for table in tables for row in table.rows)) if tables[1:] else tables[0]


def _natural(file: Path) -> str:
    """Puts conc8.json before conc16.json."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), file.as_posix())


def _read_file(path: Path) -> Table:
    data, file = read_bytes(path), str(path)
    if data is None:
        raise InputError("no such file", file=file)
    if data.startswith(_WORKBOOKS):
        raise InputError("this is a workbook or an archive", file=file, hint="Save the table as CSV.")
    text = decode_file(data, file, loosely=True).text.replace("\ufeff", "").rstrip("\x1a")
    text = "\n".join("" if FENCE.match(line) else line for line in without_colour(text).split("\n"))
    if not text.strip():
        raise InputError("the file is empty", file=file)
    table = json_table(text, file) if is_json(text) else text_table(text, file)
    if not table.rows:
        raise InputError("the file has no results", file=file)
    return table
