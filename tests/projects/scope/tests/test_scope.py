import pytest

import calls
from account import Account


@pytest.fixture
def prepared():
    return calls.by_a_fixture()


def test_deposit_shows_in_the_statement():
    account = Account()
    account.deposit(5)
    assert account.statement() == "5 EUR"


def test_calls(prepared):
    assert calls.decorated() == prepared
    assert calls.consume(calls.generated()) == [1]
    assert list(calls.hand_out()) == [1]
    assert calls.Box().behind_a_descriptor == 1
    assert calls.half_covered(True) == 1


def test_direct_call_after_many_indirect_ones():
    assert calls.heat() > calls.hot(1)
