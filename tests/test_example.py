from tests.support.repo import fates


def test_the_minor_release_announces_neither_backports_nor_reverts(train):
    found = fates(train.draft("v1.4.0"))
    assert [name for name, status in found.items() if status == "shipped"] == ["21", "22", "29", "30"]
    assert [name for name, status in found.items() if status == "reverted"] == ["23", "24"]
