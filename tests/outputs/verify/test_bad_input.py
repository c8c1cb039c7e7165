import pytest

from relnotes.errors import InputError
from relnotes.limits import MAX_STATEMENT_CHARS, MAX_VERIFIED_CHARS


def test_notes_past_a_limit_are_refused(kettle, check):
    with pytest.raises(InputError, match="the paragraph at line 3 is longer than the limit"):
        check("- A spout (#2)\n\n" + "a" * (MAX_STATEMENT_CHARS + 1))
    with pytest.raises(InputError, match="the notes are longer than the limit"):
        check(f"- {'a' * 50_000}\n" * (MAX_VERIFIED_CHARS // 50_000 + 1))


def test_thousands_of_citations_in_one_paragraph(kettle, check):
    assert check(f"{'1' * 30_000} {'#4 ' * 5000}") == [("reverted", 4)]


def test_more_numbers_than_a_command_line_holds(kettle, check):
    unknown = "".join(f"- A lid (#{number})\n" for number in range(1_000_000, 1_020_000))
    few = check("- A handle (#1)\n- A light (#9)\n")
    assert len(few) == 2
    assert set(few) <= set(check(f"- A handle (#1)\n- A light (#9)\n{unknown}"))
