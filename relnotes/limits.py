"""Bounds on input, well above real use, so that a damaged or hostile file fails fast.

Each comment is that limit's line in docs/limits.md.
"""

# A settings file, ledger, template, manifest or table. A larger one is refused.
MAX_FILE_BYTES = 16 * 1024 * 1024
# What relnotes itself wrote: notes, and saved documents. A larger one is refused.
MAX_SAVED_BYTES = 256 * 1024 * 1024
# A changelog, or notes to verify. A larger file is refused.
MAX_CHANGELOG_BYTES = 64 * 1024 * 1024
# A changelog with more lines is refused.
MAX_CHANGELOG_LINES = 1_000_000
# YAML that is nested deeper is refused.
MAX_YAML_DEPTH = 64
# Values in a YAML file, with its aliases expanded. More are refused, which stops a "billion laughs" file.
MAX_YAML_VALUES = 1_000_000
# Manifests of a monorepo. Further ones are not read, with a warning.
MAX_PACKAGES = 5000
# A longer title is cut in the middle.
MAX_TITLE_CHARS = 500
# GitHub's own limit on a pull request's description. Of a longer commit message, the two ends are read.
MAX_BODY_CHARS = 65_536
# GitHub's numbers are 32-bit, so a higher one is no pull request.
MAX_PR_NUMBER = 2**31 - 1
# A template that writes more is stopped.
MAX_RENDERED_CHARS = 64 * 1024 * 1024
# One author's note: a fragment, or an entry of a changelog. A larger one is left out, with a warning.
MAX_NOTE_BYTES = 64 * 1024
# One release's fragments together, or its entries in one changelog. Past it, notes are left out, with a warning.
MAX_RELEASE_NOTES_BYTES = 2 * 1024 * 1024
# Lines and marks of Markdown in one release's notes and footers. Further ones are plain text, with a warning.
MAX_RELEASE_MARKS = 100_000
# What link targets and substitutions may add to one note. Past it they are not filled in.
MAX_NOTE_EXPANSION_CHARS = 256 * 1024
# Lines, list items, cells and long words in a reStructuredText note. One with more is plain text, with a warning.
MAX_RST_PIECES = 1000
# The same, in all of one release's notes. Further notes are taken as plain text, with a warning.
MAX_RELEASE_RST_PIECES = 10_000
# A reStructuredText note with more faults is taken as plain text, with a warning.
MAX_RST_FAULTS = 100
# A reStructuredText note with a longer word, address or gap is taken as plain text, with a warning.
MAX_RST_WORD_CHARS = 1000
# One release's notes to verify. Longer ones are refused.
MAX_VERIFIED_CHARS = 4 * 1024 * 1024
# One paragraph, item or row of notes to verify. A longer one is refused.
MAX_STATEMENT_CHARS = 65_536
# What the braces in a list of path patterns may add to it. More are refused.
MAX_BRACE_PATTERNS = 1000
# More logins than this in one note are printed as code, which notifies nobody.
MAX_NOTE_MENTIONS = 5
# The value of a Dockerfile's variable. A longer one is unknown.
MAX_EXPANDED_CHARS = 2000
# Defaults inside defaults, in a Dockerfile's variable. A deeper one is unknown.
MAX_EXPANSION_DEPTH = 32
# A Dockerfile's value that a pattern edits, as in `${V%.*}`. A longer one is unknown.
MAX_MATCHED_CHARS = 256
# Generated tables run to a megabyte or two. The names in a larger source file are unknown, with a warning.
MAX_SOURCE_BYTES = 4 * 1024 * 1024
# Words and marks in one source file, each of which takes memory. Past it, its names are unknown too.
MAX_SOURCE_TOKENS = 500_000
# A name that leads through more imports and aliases is unknown.
MAX_IMPORT_HOPS = 50
# One request to the editor, which may name every change of a release. A larger one is refused.
MAX_REQUEST_BYTES = 2 * 1024 * 1024
# One text that is saved from the editor. A longer one is refused.
MAX_EDITED_CHARS = 65_536
