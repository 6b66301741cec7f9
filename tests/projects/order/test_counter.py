import counter

once = iter([True])


def test_starts():
    counter.start()


def test_needs_the_test_before():
    counter.bump()
    assert counter.state["count"] == 11


def test_passes_once_per_process():
    counter.bump()
    assert next(once)
