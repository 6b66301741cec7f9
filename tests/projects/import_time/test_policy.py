import policy


def test_short_and_long():
    assert policy.HANDLERS["short"]("abc")
    assert not policy.is_short("a very long password")


def test_attempts():
    assert policy.Limits.attempts == 6
