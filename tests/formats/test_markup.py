import pytest

from relnotes.formats.markup import markup_in


@pytest.mark.parametrize(
    ("path", "text", "markup"),
    [
        ("CHANGES.RST", "# Changes\n", "rst"),
        ("notes.md", "See :pr:`4`.\n", "markdown"),
        ("CHANGES", "1.0\n===\n\n- See :pr:`4`.\n", "rst"),
        ("CHANGES", "1.0\n===\n\n- Mend ``pour``.\n", "rst"),
        ("NEWS.txt", "1.0\n~~~~\n\n- Mend it.\n", "rst"),
        ("CHANGES", "1.0\n===\n\n- Mend it:\n\n```python\npour()\n```\n\n****\n", "markdown"),
        ("CHANGELOG", "## 1.0\n\n- Read :pr:`4` in notes.\n", "markdown"),
    ],
)
def test_the_suffix_decides_and_else_the_text(path, text, markup):
    assert markup_in(text, path) == markup
