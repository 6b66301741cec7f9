import time
import unittest

import pytest

import words


@pytest.mark.parametrize("word, weight", [("a b::c[ü]", 3), ("-k", 2), ("'\"\n", 1), ("x", 1), ("x", 1)])
def test_weight(word, weight):
    assert words.weight(word) == weight


class TestFirst:
    def test_same(self):
        assert words.first() == 5


class SecondTest(unittest.TestCase):
    def test_same(self):
        for attempt in range(2):
            with self.subTest(attempt):
                self.assertEqual(words.second(), 7)


@pytest.mark.parametrize("now", [time.time()])
def test_another_name_each_time(now):
    assert words.third() == 9
