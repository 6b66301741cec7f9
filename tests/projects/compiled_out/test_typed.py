import typed


def test_half():
    assert typed.half(4) == 2
