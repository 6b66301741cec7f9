import random

import pytest

import prices


def test_passes():
    assert prices.net(10) == 5


def test_already_fails():
    assert prices.gross(10) == 0


def test_flaky():
    prices.lucky(10)
    assert random.random() < 0.5


@pytest.mark.parametrize("port", [prices.port()])
def test_red_whatever_its_id(port):
    assert False
