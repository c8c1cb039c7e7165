import pytest

from relnotes.formats.globs import tree_matcher

PATHS = ["docs/a.md", "docs2/a.md", "src/a.py"]


@pytest.mark.parametrize("folder", ["docs", "docs/", "./docs", "/docs", "doc[s]/", "docs/**"])
def test_a_folder_is_taken_or_left_out_however_it_is_typed(folder):
    assert list(filter(tree_matcher((folder,)), PATHS)) == PATHS[:1]
    assert list(filter(tree_matcher((f"!{folder}",)), PATHS)) == PATHS[1:]


@pytest.mark.parametrize("root", ["", ".", "./"])
def test_the_root_takes_everything(root):
    assert list(filter(tree_matcher((root,)), PATHS)) == PATHS
