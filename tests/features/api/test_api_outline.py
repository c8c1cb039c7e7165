"""Most of a module is cut before it is parsed. A package's own file is not, so it shows what must be found."""

import pytest

from relnotes.features.api.readers.file import read_file
from relnotes.features.api.readers.outline import outline

SOURCES = {
    "a private function warns": """
def _complain():
    warnings.warn("going", DeprecationWarning)
def fly():
    _complain()
""",
    "docstrings": '''
def fly():
    """Fly.

    .. deprecated:: 1.1
    """
    return 1
async def sing(
    song: dict = {"a": 1},  # It's: loud.
) -> None:
    r"""Sing.
def hop():
    """
def hush():
    """Only this."""''',
    "a function in a string": "TEMPLATE = '''\ndef fly():\n    return 1'''\ndef sing():\n    return '#'\n",
    "a line that is not indented": "def fly():\n    stops = [\n1,\n    ]\ndef sing():\n    a = 1 + \\\n2\n",
    "one line": "def fly(): return {\n    'a':\n    1}\nclass Bird:\n\tdef hop(self): ...\n\tlegs = 2\n",
    "attributes": """
class Bird:
    def __init__(self):
        self.eggs = 0
    def hop(self):
        return 1

    #: .. deprecated:: 1.1
    legs = 2
""",
    "keys": """
def start(config):
    return config.get("max_depth")
def stop(self):
    return "eggs" in self.cfg
def build(parser):
    parser.add_argument("--depth")
def home():
    return get_env_path("WREN_HOME")
def check(old):
    if old:
        print("max_depth will be removed")
""",
    "an open module": "def names():\n    return ['fly']\ndef load():\n    globals().update(names())\n",
    "a served name": "def __getattr__(name):\n    if name == 'fly':\n        return 1\n",
}


@pytest.mark.parametrize("text", SOURCES.values(), ids=SOURCES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_outline_says_all_that_the_file_does(text, line_end):
    cut, whole = (
        read_file(text.replace("\n", line_end).encode(), "wren", is_package=each) for each in (False, True)
    )
    assert whole.module.members
    assert cut == whole


def test_only_a_body_with_a_hint_is_kept():
    text = 'def fly():\n    """Up."""\n    flap()\ndef hop():\n    jump()\n\ndef sing():\n    Tweet()\n'
    assert outline(text, ["tweet"]) == '\ndef fly():\n    ""\ndef hop(): pass\ndef sing():\n    Tweet()\n'


def test_a_fault_in_an_unread_body_still_makes_a_lost_name_unknown(compare):
    old = {"wren/__init__.py": "", "wren/nest.py": "def sit():\n    pass\ndef fly():\n    pass\n"}
    result = compare(old, {"wren/nest.py": "def sit():\n    print 'zzz'\n"})
    assert not result.api_changes
    assert ["wren/nest.py (line 2" in each.message for each in result.warnings] == [True]


@pytest.mark.parametrize(
    "newer",
    [
        "def sing[T: (int, str), *Ts](song: T) -> T: ...",
        "class Nest[\n    T = dict[str, 'x]'],  # ]\n]:\n    async def hold[U](self, egg: U): ...",
        "type Song[T] = list[T]\ntype Tune = int\ntype = 1",
        "def\tsing [T] (song): ...\nclass \\\n  Nest \\\n  [T]: ...",
        "if True: type Song = int; type Tune [T] = T\nSUNG = (\n    type in [int]\n)",
        "try:\n    pass\nexcept(KeyError, OSError), \\\n  faults(), :\n    pass\nexcept (A, B) as fault:\n    pass",
        r"""SONG = rf"\N{notes["a"]}" """,
        "lazy import json\ntry:\n    pass\nexcept KeyError, os.error:\n    pass",
        """SONG = f"{notes["a"]!r:>{f"{width}"}} {{ \\N{EM DASH} {\n    {1: 2}[1]\n}" t'{notes['b']:'^9}'""",
        """SONG = rf'''it's {"\\n".join(notes)}\\{x}'''""",
    ],
)
@pytest.mark.parametrize("path", ["wren/__init__.py", "wren/nest.py"])
def test_the_syntax_of_a_later_python_is_read(compare, newer, path):
    result = compare({"wren/__init__.py": "", path: f"{newer}\ndef fly(): ...\n"}, {path: f"{newer}\n"})
    assert [(each.kind, each.name[-4:]) for each in result.api_changes] == [("removed", ".fly")]
    assert not result.warnings


def test_a_fault_after_later_syntax_is_told_at_its_own_line():
    text = b"class Nest[\n    T\n]: ...\nprint 'zzz'\n"
    assert read_file(text, "wren", is_package=True).startswith("line 4")


def test_a_string_that_never_ends_is_scanned_once():
    assert read_file(b'a = "' + b'\\"' * 200_000, "wren", is_package=False).startswith("line 1")
