import pytest

FLY = "def fly(height, speed=1): ...\n"
WARN = "import warnings\n"


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("", {"removed wren.fly"}),
        ("def fly(height): ...", {"removed wren.fly(speed)"}),
        ("def fly(height, **options): ...", {"removed? wren.fly(speed)"}),
        ("def fly(height, speed): ...", {"changed wren.fly(speed)"}),
        ("def fly(height, speed=2): ...", {"changed? wren.fly(speed)"}),
        ("def fly(height, speed=1, wind=0): ...", {"added wren.fly(wind)"}),
        (f"{FLY}def sing(): ...\ndef _hum(): ...", {"added wren.sing"}),
        ("def fly(height: int, speed: int = 1) -> None:\n    return None", set()),
    ],
)
def test_a_function_and_its_parameters(found, new, expected):
    assert found(FLY, new) == expected


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (f"from warnings import deprecated\n@deprecated('old')\n{FLY}", "wren.fly"),
        (f"{WARN}def fly(height, speed=1):\n    warnings.warn('no', DeprecationWarning)", "wren.fly"),
        (
            f"{WARN}def fly(height, speed=1):\n    if speed != 1:\n"
            "        warnings.warn('speed is deprecated', FutureWarning)",
            "wren.fly(speed)",
        ),
        ("def fly(height, speed=1):\n    '''Fly.\n\n    .. deprecated:: 1.1\n    '''", "wren.fly"),
        (
            "def fly(height, speed=1):\n    '''Fly.\n\n    .. versionchanged:: 1.1\n"
            "        The ``speed`` parameter is\n        deprecated.\n    '''",
            "wren.fly(speed)",
        ),
        (
            f"{WARN}def _fly(): ...\ndef __getattr__(name):\n    if name == 'fly':\n"
            "        warnings.warn('going', DeprecationWarning)\n        return _fly\n    raise AttributeError",
            "wren.fly",
        ),
    ],
)
def test_a_deprecation(found, new, expected):
    assert found(FLY, new) == {f"deprecated {expected}"}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            FLY,
            "@deprecate_speed\ndef fly(height, pace=1): ...",
            {"deprecated wren.fly(speed)", "added wren.fly(pace)"},
        ),
        (
            "class Bird:\n    legs = 2",
            "class Bird:\n    #: .. deprecated:: 1.1\n    legs = 2",
            {"deprecated wren.Bird.legs"},
        ),
        (
            "from lark import sing",
            f"{WARN}def __getattr__(name):\n    if name == 'sing':\n        from lark import sing\n"
            "        warnings.warn('going', DeprecationWarning)\n        return sing\n    raise AttributeError",
            {"deprecated wren.sing"},
        ),
        ("def fly(stops=[], winds={}): ...", "def fly(stops=(), winds=None): ...", set()),
    ],
)
def test_what_a_change_is_really_about(found, old, new, expected):
    assert found(old, new) == expected


def test_a_warning_is_news_after_a_version_note(found):
    noted = "def fly(speed=1):\n    '''Fly.\n\n    .. versionchanged:: 1.0\n"
    noted += "        The ``speed`` parameter is deprecated.\n    '''\n"
    warning = "    if speed != 1:\n        warnings.warn('speed is deprecated', FutureWarning)"
    assert found(noted, WARN + noted + warning) == {"deprecated wren.fly(speed)"}


def test_a_projects_own_helper_deprecates(found):
    helper = f"{WARN}def retire(f):\n    def inner():\n        warnings.warn('x', DeprecationWarning)\n    return inner"
    new = {"wren/_aging.py": helper, "wren/__init__.py": f"from wren._aging import retire\n@retire\n{FLY}"}
    assert found(FLY, new) == {"deprecated wren.fly"}


def test_another_warning_is_no_deprecation(found):
    assert not found(FLY, f"{WARN}def fly(height, speed=1):\n    warnings.warn('too high', RuntimeWarning)")


@pytest.mark.parametrize(
    "new",
    [
        {"wren/__init__.py": "from wren._wings import fly", "wren/_wings.py": FLY},
        {"wren/__init__.py": "from ._wings import *", "wren/_wings.py": FLY},
        {"wren/__init__.py": None, "src/wren/__init__.py": FLY},
    ],
)
def test_what_moved_and_can_still_be_imported_is_no_loss(found, new):
    assert not found(FLY, new)


def test_a_member_that_moved_to_a_base_is_no_loss(found):
    old = "class Bird:\n    def hop(self): ...\n    def dive(self): ..."
    assert found(old, "class _Base:\n    def hop(self): ...\nclass Bird(_Base): ...") == {
        "removed wren.Bird.dive"
    }


def test_what_a_private_base_lost_is_told_of_its_heirs(found):
    bird = "class Bird(_Base): ..."
    assert found(f"class _Base:\n    def hop(self): ...\n{bird}", f"class _Base: ...\n{bird}") == {
        "removed wren.Bird.hop"
    }


def test_a_member_is_compared_as_its_class_inherits_it(found):
    bases = "class _Base:\n    def hop(self): ...\nclass Bird(_Base):\n    def hop(self, far): ...\n"
    old, new = (f"{bases}class Wren(Bird):\n    def sing(self{more}): ..." for more in ("", ", loud=1"))
    assert found(old, new) == {"added wren.Wren.sing(loud)"}


@pytest.mark.parametrize(
    "new",
    [
        "LEGS, WINGS = 2, 2",
        "if TYPE_CHECKING:\n    from lark import LEGS\nelse:\n    LEGS = 2",
    ],
)
def test_a_name_that_is_assigned_another_way_is_no_loss(found, new):
    assert not found("__all__ = ['LEGS']\nLEGS = 2", f"__all__ = ['LEGS']\n{new}")


@pytest.mark.parametrize(
    "guard",
    [
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:",
        "import typing as t\nif t.TYPE_CHECKING:",
        "from lark.compat import TYPE_CHECKING\nif TYPE_CHECKING:",
    ],
)
def test_a_name_for_type_checkers_alone_is_gone(found, guard):
    assert found(FLY, f"{guard}\n    if new:\n        pass\n    {FLY}") == {"removed wren.fly"}


def test_a_loops_variable_is_no_api(found):
    assert not found("for name in NAMES:\n    f = deprecated(name)\n    setattr(Bird, name, f)", "")


def test_a_warning_has_the_text_that_was_assigned_above_it(compare):
    warns = "    text = 'Use `soar` instead.'\n    warnings.warn(text, DeprecationWarning)\n    text = 'Too high.'"
    (change,) = compare(FLY, f"{WARN}def fly(height, speed=1):\n{warns}").api_changes
    assert (change.kind, change.replacement) == ("deprecated", "soar")


def test_imports_tests_and_private_modules_are_no_api(found):
    old = {"wren/__init__.py": "", "wren/nest.py": "import os", "wren/_egg.py": FLY, "tests/test_a.py": FLY}
    assert not found(old, dict.fromkeys(old, ""))


def test_a_removed_module_is_one_finding(found):
    old = {"wren/__init__.py": "", "wren/nest.py": f"{FLY}def sit(): ..."}
    assert found(old, {"wren/nest.py": None}) == {"removed wren.nest"}


def test_a_file_that_does_not_parse_makes_its_names_unknown(compare):
    result = compare(FLY, "def fly(:\n")
    assert not result.api_changes
    assert [(each.code, "wren/__init__.py (line 1" in each.message) for each in result.warnings] == [
        ("unreadable-code", True)
    ]


def test_nothing_is_run(found, tmp_path):
    assert found(FLY, f"open({str(tmp_path / 'ran')!r}, 'w')") == {"removed wren.fly"}
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "new",
    [
        f"@deprecate_positional(['speed'])\n{FLY}",
        f"{WARN}def fly(height, speed=1):\n    if speed != 1:\n"
        "        warnings.warn('giving speed as a positional argument is deprecated')",
    ],
)
def test_a_parameter_that_must_soon_be_named_is_not_said_to_go(repo, compare, new):
    compare(FLY, new)
    assert "Deprecated giving these by position: the `speed` parameter of `wren.fly`" in repo.notes("v1.1.0")


def test_a_parameter_that_had_to_be_named_can_still_be_deprecated(compare):
    old = f"@deprecate_positional(['speed'])\n{FLY}"
    (change,) = compare(old, f"@deprecate_parameter('speed')\n{old}").api_changes
    assert (change.kind, change.parameter, change.detail) == ("deprecated", "speed", None)


def test_what_may_still_be_given_by_position_is_not_deprecated(found):
    assert not found(FLY, f"@deprecate_nonkeyword_arguments(allowed_args=['height'])\n{FLY}")


TAKES = f"{WARN}def fly(**kwargs):\n    wind = kwargs.pop('wind', None)\n"
WARNS = f"{TAKES}    if 'wind' in kwargs:\n        warnings.warn('wind is deprecated')\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (TAKES, WARNS, {"deprecated wren.fly(wind)"}),
        (WARNS, "def fly(**kwargs): ...", {"removed wren.fly(wind)"}),
        (WARNS, TAKES, set()),
    ],
)
def test_a_parameter_that_only_kwargs_takes(found, old, new, expected):
    assert found(old, new) == expected


def test_a_special_method_is_news_only_if_it_is_deprecated(found):
    plain = "class Flock:\n    def __or__(self, other): ...\n    def __repr__(self): ...\n"
    marked = plain.replace("def __or__", "@deprecated('use join')\n    def __or__")
    assert found(marked, "class Flock: ...") == {"removed wren.Flock.__or__"}


def test_an_operator_is_deprecated(found):
    plain = "class Flock:\n    def __or__(self, other): ...\n"
    assert found(plain, plain.replace("def", "@deprecated('no')\n    def")) == {
        "deprecated wren.Flock.__or__"
    }


HOPS = "class Bird:\n    def hop(self): ...\n"
REFUSES = (
    "class Bird:\n    @property\n    def hop(self):\n        'Gone.'\n        raise OSError('was removed')\n"
)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (HOPS, REFUSES, {"removed wren.bird.Bird.hop"}),
        (REFUSES, "class Bird: ...", set()),
        (REFUSES.replace("'Gone.'", "# Gone."), "class Bird: ...", set()),
        (HOPS, "class Bird:\n    def hop(self):\n        raise NotImplementedError\n", set()),
    ],
)
def test_a_name_goes_when_it_starts_to_say_that_it_is_gone(found, old, new, expected):
    assert found({"wren/__init__.py": "", "wren/bird.py": old}, {"wren/bird.py": new}) == expected


def test_a_class_is_still_compared_when_its_short_name_is_made_at_run_time(found):
    old = {"wren/__init__.py": "from wren.bird import Bird", "wren/bird.py": HOPS}
    hook = "def __getattr__(name):\n    return load(name)"
    assert found(old, {"wren/__init__.py": hook, "wren/bird.py": "class Bird: ..."}) == {
        "removed wren.Bird.hop"
    }


def test_a_deprecated_module_goes_though_its_package_keeps_the_name(found):
    old = {
        "wren/__init__.py": "from wren.parts import wing",
        "wren/parts/wing.py": "",
        "wren/wing.py": f"{WARN}warnings.warn('going', DeprecationWarning)",
    }
    assert found(old, {"wren/wing.py": None}) == {"removed wren.wing"}


def test_a_type_variable_is_api_only_where_it_is_exported(found):
    old = "__all__ = ['Song']\nSong = TypeVar('Song')\nT = typing.TypeVar('T')"
    assert found(old, "__all__ = []") == {"removed wren.Song"}


def test_a_generated_version_file_is_no_api(found):
    old = {"wren/__init__.py": "", "wren/_version.py": "class BuildConfig:\n    style: str = 'a'\n"}
    assert not found(old, {"wren/_version.py": "version = '1.1'"})


def test_parameters_that_changed_alike_share_a_sentence(repo, compare):
    compare("def fly(height=0, speed=1): ...", "def fly(height, speed): ...")
    assert "Each of the `height` and `speed` parameters of `wren.fly` is now required" in repo.notes("v1.1.0")
