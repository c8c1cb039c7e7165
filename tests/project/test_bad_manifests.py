import pytest

from relnotes.limits import MAX_PACKAGES
from relnotes.project.workspaces import Workspace


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        ("Cargo.toml", f"[workspace]\nmembers = {'9' * 5000}", "not valid TOML"),
        ("Cargo.toml", '[workspace]\nmembers = ["{1..99999999}"]', "more than the limit of 1,000 patterns"),
        ("pnpm-workspace.yaml", f"packages: ['{'{a,b}' * 40}']", "more than the limit of 1,000 patterns"),
    ],
    ids=["digits", "range", "braces"],
)
def test_a_damaged_workspace_is_a_warning(path, text, said):
    files, errors = {path: text.encode(), "tap/go.mod": b"module example.org/tap\n"}, []
    workspace = Workspace(files, lambda paths: {each: files[each] for each in paths}, errors.append)
    assert [member.folder for member in workspace.members(lambda _: False)] == ["tap"]
    assert [said in error.message for error in errors] == [True]


@pytest.mark.parametrize("extra", [0, 1])
def test_packages_past_the_limit_are_warned_of(extra):
    files, errors = (
        {f"p{at}/go.mod": b"module example.org/p%d\n" % at for at in range(MAX_PACKAGES + extra)},
        [],
    )
    workspace = Workspace(files, lambda paths: {each: files[each] for each in paths}, errors.append)
    assert (len(workspace.members(lambda _: False)), len(errors)) == (MAX_PACKAGES, extra)
