import search


def test_find():
    assert search.find(200_000, True) == 200_000


def test_fetch():
    search.fetch(True)
