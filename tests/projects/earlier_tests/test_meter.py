import logging
import time

import meter


def test_prepares():
    time.sleep(0.02)
    meter.reset()
    meter.RATES["r"] = 3


def test_bump():
    assert meter.bump() == 1


def test_scaled():
    assert meter.scaled(2) == 2 * meter.RATES.get("r", 1)


def test_quieten():
    meter.quieten()


def test_slow_enough_to_be_skipped():
    time.sleep(0.02)


def test_is_quiet():
    assert logging.getLogger("meter").level == 40
