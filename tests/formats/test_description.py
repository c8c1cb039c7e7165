import pytest

from relnotes.formats.description import Description


@pytest.mark.parametrize(
    "code",
    [
        "```boil()``` is slow.",
        "````\n```\n## Migration\nAn example.\n````",
        "~~~\n```\n~~~",
        "- ```\n  boil()\n  ```",
    ],
)
def test_a_heading_counts_after_code_and_not_within_it(code):
    assert Description(f"{code}\n\n## Migration\nUse `heat()`.").answer().text == "Use `heat()`."
