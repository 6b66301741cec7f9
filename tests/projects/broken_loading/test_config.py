import config

ONE = config.NAMES["a"]


def test_nothing_but_the_fixture(store):
    pass
