import pytest

from relnotes.errors import InputError
from relnotes.storage.defaults import builtin_categories
from tests.support.classifying import classifier, classify
from tests.support.repo import change

CODE = ("src/engine.py",)
TESTED = ("src/engine.py", "tests/test_engine.py")


@pytest.mark.parametrize(
    ("title", "paths", "category"),
    [
        ("Add lanes", CODE, "feature"),
        ("Added lanes", CODE, "feature"),
        ("Respect the lane limit", CODE, "fix"),
        ("Add missing null check", CODE, "fix"),
        ("Avoid allocating in the hot loop", CODE, "perf"),
        ("Fix the docstring of Lane", CODE, "docs"),
        ("Fix a typo in an error message", CODE, "fix"),
        ("Fix lanes and add tests", TESTED, "fix"),
        ("Add lanes", ("docs/lanes.md", "README.md"), "docs"),
        ("Fix lanes", ("tests/test_lanes.py", ".github/workflows/ci.yml"), "infra"),
        ("Fix the wheel's metadata", ("pyproject.toml",), "fix"),
        ("Fix lane teardown", ("examples/lanes/pool.cpp",), "fix"),
        ("Weekly refresh", ("uv.lock",), "deps"),
        ("Bump actions/lanes from 3 to 4", (".github/workflows/ci.yml",), "deps"),
        ("fix: lane limit", ("tests/test_lanes.py",), "infra"),
        ("fix(ci): lane limit", CODE, "infra"),
        ("feat: lanes", ("docs/lanes.md",), "feature"),
        ("Lanes, second thoughts", TESTED, "fix"),
        ("Lanes, second thoughts", CODE, "other"),
        ("Give the lane header a height", CODE, "fix"),
        ("Toll gantries", [f"src/{name}.py" for name in "abcd"], "feature"),
        ("Toll gantries", ("src/__init__.py", "src/gantry.py"), "feature"),
        ("Remove the lock file when a lane closes", CODE, "fix"),
        ("Remove the lane helper", CODE, "infra"),
        ("Add a timeout to prevent stuck lanes", CODE, "fix"),
        ("Hide closed lanes by default", CODE, "feature"),
        ("Add typings to the router", CODE, "infra"),
        ("Raise the floor of heron to fix installs", ("pyproject.toml",), "fix"),
        ("Prefixes and suffixes", (), "other"),
    ],
)
def test_paths_and_wording(title, paths, category):
    assert classify(title, paths).category == category


@pytest.mark.parametrize(
    ("title", "paths", "category"),
    [
        ("Make the toll example runnable", CODE, "docs"),
        ("Tweak the explanation of tolls", CODE, "docs"),
        ("Fix the doc of Lane", CODE, "docs"),
        ("Fix the toll example", TESTED, "fix"),
        ("Add tolls with an example", CODE, "feature"),
        ("Add tolls and docs", CODE, "feature"),
        ("Fix odd names, for example empty ones", CODE, "fix"),
        ("fix: the toll example", CODE, "fix"),
        ("Pin heron for the toll example", CODE, "deps"),
        ("Fix scrolling when typing", CODE, "fix"),
        ("Fix the parsing of f-strings", CODE, "fix"),
        ("Fix the type hint of `lane()`", CODE, "fix"),
        ("Add type hints to the router", CODE, "infra"),
        ("Render closed lanes correctly", CODE, "fix"),
        ("Add a fallback for empty lanes", CODE, "fix"),
        ("Rename lanes but do not lose their tolls", CODE, "fix"),
        ("Make tolls work on bridges", CODE, "fix"),
        ("Make tolls configurable", CODE, "feature"),
        ("Include the lane in the error message", CODE, "feature"),
        ("Raise a helpful error for closed lanes", CODE, "feature"),
        ("Fix the error message for closed lanes", CODE, "fix"),
        ("Remove colours from the toll report", CODE, "fix"),
        ("Remove dead code from the router", CODE, "infra"),
        ("Move tolls from the router to the gate", CODE, "infra"),
        ("Rename `Lane` to `Track`", (*TESTED, "src/gate.py", "CHANGELOG.md"), "feature"),
        ("Rename `Lane` to `Track`", (*TESTED, "src/gate.py", "src/toll.py"), "infra"),
        ("Remove the cap on lanes", (*TESTED, "news/12.bugfix"), "fix"),
        ("Refactor the router", (*TESTED, "CHANGELOG.md"), "infra"),
        ("Switch the router to pathlib", CODE, "infra"),
        ("Add `assert_open`", ("src/lanes/testing/asserts.py",), "feature"),
        ("Add `assert_open`", ("testing/asserts.py",), "infra"),
        ("Add a watch mode", ("justfile", "web/webpack.config.js"), "infra"),
        ("Ask for the lane in pull requests", (".github/pull_request_template.md",), "docs"),
        ("Toll gantries", [f"include/{name}.hpp" for name in "abcd"], "feature"),
        ("Toll benchmark datasets", [f"src/{name}.py" for name in "abcd"], "feature"),
    ],
)
def test_words_and_files_that_could_mean_two_things(title, paths, category):
    assert classify(title, paths).category == category


@pytest.mark.parametrize(
    ("label", "category"),
    [("bug", "fix"), ("kind/bug", "fix"), ("Type: Feature ✨", "feature"), ("type-documentation", "docs"),
     (":bug: bug", "fix"), ("dependencies", "deps"), ("not a bug", "perf"), ("area/docs", "perf")],
)  # fmt: skip
def test_a_label_overrules_a_prefix_and_paths(label, category):
    assert classify("perf: lanes", ("tests/test_lanes.py",), labels=(label,)).category == category


def test_of_two_labels_the_order_in_the_file_decides():
    for labels in (("documentation", "bug"), ("bug", "documentation")):
        assert classify("Lanes", labels=labels).reason == "label 'bug'"


def test_the_reason_names_the_deciding_rule():
    assert classify("fix: lanes").reason == "title prefix 'fix'"
    assert classify("Add a guard against a deadlock").reason == "rule 'defect': wording 'deadlock'"
    assert classify("Release 1.2.0").reason == "noise rule 'version-bump': wording 'Release 1.2.0'"
    assert classify("Lanes").reason == "no rule matched"


@pytest.mark.parametrize(
    ("title", "options"),
    [
        ("[None][infra] Waive 3 broken cases", {}),
        ("[KES-1][fix] unwaive TestLanes", {}),
        ("chore: update the CI allowlist", {}),
        ("Add Bob to the allowlist", {"paths": (".github/workflows/ci.yml",)}),
        ("chore(release): 1.2.0", {}),
        ("Bump version to 1.2.0rc1", {}),
        ("Release kestrel 1.2.0, kestrel-cli 0.4.1", {}),
        ("releasing `1.2.0`", {}),
        ("REL v1.2.0 release", {}),
        ("Release notes for v1.2.0", {}),
        (
            "[ci skip] Publish 1.2.0",
            {"paths": [f"{part}/{n}.json" for part in ("docs", "tests", "a") for n in (1, 2)]},
        ),
        ("Merge release/1.2 into main", {}),
        ("Notes for the spring release", {"paths": ("CHANGELOG.md", ".relnotes/releases/v1.yaml")}),
        ("feat: lanes", {"labels": ("skip-changelog",)}),
        ("feat: lanes", {"note": ""}),
    ],
)
def test_noise_unless_breaking_or_highlighted(title, options):
    assert classify(title, **options).status == "noise"
    assert classify(title, body="BREAKING CHANGE: it is", **options).status == "listed"
    assert (
        classify(title, **options | {"labels": (*options.get("labels", ()), "highlight")}).status == "listed"
    )


@pytest.mark.parametrize(
    "title",
    [
        "feat: add an IP allowlist",
        "fix: the allowlist is bypassed",
        "fix: waive the fee in the latest case",
        "Unwaive TestLanes and fix the lane limit",
        "Bump the protocol version to 2.0",
        "Release the lock after 1.5 seconds",
        "Release 1.2.0 and repair the musl build",
        "Bump version to 1.2.0 and fix the installer",
        "Release the lock before waiting",
        "Merge small writes into one",
    ],
)
def test_noise_never_swallows_a_real_change(title):
    assert classify(title).status == "listed"


def test_a_note_replaces_the_summary_and_outweighs_a_guess_at_noise():
    found = classify("Release 1.2.0", note="Lanes are **on**.")
    assert (found.summary, found.status) == ("Lanes are **on**.", "listed")


@pytest.mark.parametrize(
    ("title", "options", "flag"),
    [
        ("feat(api)!: one lane", {}, "breaking"),
        ("[Breaking] One lane", {}, "breaking"),
        ("💥 One lane", {}, "breaking"),
        ("Bump lanes from 1 to 2", {"labels": ("breaking-change",), "author": "dependabot[bot]"}, "breaking"),
        ("Bump lanes from 1 to 2", {"body": "BREAKING CHANGE: theirs", "author": "dependabot[bot]"}, None),
        ("feat: lanes", {"body": "BREAKING CHANGE: none"}, None),
        ("Fix line breaking", {"body": "This is not a breaking change: really"}, None),
        ("Deprecate `lane()`", {}, "deprecation"),
        ("Mark `lane()` as deprecated", {}, "deprecation"),
        ("Fix a deprecation warning", {}, None),
        ("Remove the deprecated `lane()`", {}, "breaking"),
        ("chore: drop support for Python 3.9", {"paths": ("pyproject.toml", ".github/ci.yml")}, "breaking"),
        ("Drop Python 3.9", {}, "breaking"),
        ("Remove Heron 2 support", {}, "breaking"),
        ("Require Python 3.11 or later", {}, "breaking"),
        ("Raise the minimum Python version to 3.11", {}, "breaking"),
        ("Remove a lane", {"body": "BREAKING CHANGE: it is gone"}, "breaking"),
        ("Drop Python 3.9", {"rules": "flags: {breaking: {patterns: []}}"}, None),
        ("[ABI] One lane", {"rules": "flags: {breaking: {prefixes: [..., abi]}}"}, "breaking"),
        ("Drop Python 3.9 from CI", {}, None),
        ("Remove deprecated lane tests", {}, None),
        ("Remove deprecated GitHub Actions for wheels", {}, None),
        ("Remove use of deprecated calls", {}, None),
        ("Remove the lock to support tolls", {}, None),
        ("Fix CVE-2030-1234", {}, "security"),
        ("fix(security): escape names", {}, "security"),
        ("feat(security): add passkeys", {}, None),
        ("List our security fixes", {"paths": ("README.md",)}, None),
    ],
)
def test_flags(title, options, flag):
    found = classify(title, **options)
    assert [name for name in ("breaking", "deprecation", "security") if getattr(found, name)] == [
        flag
    ] * bool(flag)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_breaking_footer_with_any_line_ends(repo, newline):
    repo.commit(
        "feat: lanes (#1)\n\nWhy.\n\nBREAKING CHANGE: one lane\n".replace("\n", newline), tag="v1.0.0"
    )
    assert change(repo.draft("v1.0.0"), 1).breaking


def test_a_breaking_commit_inside_a_merged_pull_request(repo):
    repo.commit("Start", tag="v1.0.0")
    repo.branch("lanes")
    repo.commit("feat!: one lane")
    repo.switch("main")
    repo.merge("lanes", "Merge pull request #1 from bob/lanes\n\nRework lanes", tag="v2.0.0")
    assert change(repo.draft("v2.0.0"), 1).breaking


@pytest.mark.parametrize(
    ("body", "summary"),
    [("* escape lane names\n\n* add tests", "Escape lane names"), ("", "Fix a security advisory")],
)
def test_the_merge_of_an_advisory_is_a_security_fix(body, summary):
    found = classify("Merge commit from fork", body=body)
    assert (found.category, found.security, found.summary) == ("fix", True, summary)


@pytest.mark.parametrize(
    "signs",
    ["labels: 'area/*'", "scopes: gpu", "authors: '@alice'", "paths: 'src/**'", "paths: src/", "touches: '**/*.py'",
     "keywords: [fast lane]", "patterns: 'f.st'", "body: '^Area: gpu'", "prefixes: fix"],
)  # fmt: skip
def test_any_sign_of_the_users_own_wins_over_every_built_in_one(signs):
    rules = f"categories:\n  gpu:\n    {signs}\n"
    found = classify("fix(gpu): fast lanes", labels=("bug", "area/gpu"), body="Area: gpu", rules=rules)
    assert found.category == "gpu"


def test_a_list_is_replaced_or_extended():
    assert classify("feat: lanes", rules="categories: {feature: {prefixes: [story]}}").category == "other"
    extended = "categories: {feature: {prefixes: [..., refactor]}}"
    assert [classify(f"{p}: lanes", rules=extended).category for p in ("feat", "refactor")] == ["feature"] * 2


def test_a_copy_of_the_built_in_file_is_valid_and_changes_nothing():
    for title in ("docs: add lanes", "fix(ci): lanes", "Add a missing lane"):
        assert classify(title, rules=builtin_categories()) == classify(title)


def test_rules_have_conditions_and_run_in_order():
    rules = """
categories: {ui: {}}
rules:
  ui-fix: {category: ui, among: [fix], touches: 'web/**', unless: {keywords: [crash]}}
  wide: {category: feature, among: [ui], min_files: 2}
"""
    cases = [
        ("fix: a", ["web/a"]),
        ("docs: a", ["web/a"]),
        ("fix: crash", ["web/a"]),
        ("fix: a", ["web/a", "b"]),
    ]
    assert [classify(*case, rules=rules).category for case in cases] == ["ui", "docs", "fix", "feature"]


def test_things_can_be_turned_off():
    assert classify("Release 1.2.0", rules="noise: {version-bump: off}").status == "listed"
    assert classify("Avoid allocating lanes", rules="categories: {perf: off}").category == "fix"
    assert not classify("Deprecate lanes", rules="flags: {deprecation: off}").deprecation
    assert classify("feat: lanes", rules="noise: {skip-label: {labels: []}}").status == "listed"


def test_sections_keep_their_order_and_other_comes_last():
    found = classifier("order: [fix]\ncategories: {web-ui: {}}").categories
    assert [c.name for c in found] == [
        "fix",
        "feature",
        "perf",
        "revert",
        "docs",
        "deps",
        "infra",
        "web-ui",
        "other",
    ]
    assert found[-2].title == "Web Ui"


def test_the_user_overrides_a_preset_and_writes_their_own():
    title = "feat: support Llama 9"
    assert classify(title, preset="inference").category == "model"
    assert classify(title, preset="inference", rules="categories: {model: off}").category == "feature"
    own = "presets: {mine: {categories: {docs: {prefixes: [..., feat]}}}}"
    assert [classify(title, rules=own, preset=name).category for name in ("mine", None)] == [
        "docs",
        "feature",
    ]


@pytest.mark.parametrize(
    ("rules", "preset", "message"),
    [
        ("categories:\n  fix:\n    lables: [x]", None, r"yaml:3: unknown key 'lables'.*\n.*'labels'"),
        ("order:\n- fixes", None, r"yaml:2: there is no category 'fixes'\n.*'fix'"),
        ("rules:\n  a:\n    category: doc", None, r"yaml:3: there is no category 'doc'\n.*'docs'"),
        ("noise:\n  a:\n    among: [infr]", None, r"yaml:3: there is no category 'infr'"),
        ("noise:\n  version-bumps: off", None, r"yaml:2: there is no 'version-bumps'.*\n.*'version-bump'"),
        ("noise:\n  a:\n    keywords: ['a|b']", None, r"yaml:3: .*goes under `patterns`"),
        ("noise:\n  a:\n    patterns: ['(']", None, r"yaml:3: .*not a valid regular expression"),
        ("categories:\n  other: off", None, r"yaml:2: 'other' cannot be off"),
        ("- a", "inference", r"yaml:1: expected `key: value`"),
        ("presets:\n  mine:\n    ordr: []", "mine", r"yaml:3: unknown key 'ordr'"),
        ("", "inferance", r"no preset 'inferance'\n.*'inference'"),
    ],
)
def test_a_fault_is_reported_with_its_line(rules, preset, message):
    with pytest.raises(InputError, match=message):
        classifier(rules, preset)
