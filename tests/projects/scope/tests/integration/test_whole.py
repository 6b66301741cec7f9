import calls


def test_whole():
    assert calls.by_an_integration_test() == 1
    assert calls.half_covered(False) == 2
