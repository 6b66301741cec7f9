import time

import pytest

import rates


@pytest.fixture(scope="module")
def connection():
    return rates.connect()


def test_fills_every_cache_and_checks_nothing(connection):
    rates.rate("DE")
    rates.table()


def test_slow_enough_to_be_skipped():
    time.sleep(0.02)


def test_reads_what_the_first_test_cached(connection):
    assert rates.rate("DE") == 19
    assert rates._table["vat"] == 19
    assert connection["timeout"] == 30
