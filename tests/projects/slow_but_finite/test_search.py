import search


def test_find():
    assert search.find(200_000, True) == 200_000


def test_fetch():
    search.fetch(True)


def test_loops_that_look_as_if_they_stand_still():
    search.drain(iter([1] * 20_000), True)
    search.wait(True)
    search.Budget().spend(True)
    search.retry(True)


def test_last():
    assert search.last(4_000_000, True)
