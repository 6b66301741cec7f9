import asyncio
import inspect

import tricky


def test_generator():
    assert inspect.isgeneratorfunction(tricky.evens)
    assert list(tricky.evens([1, 2, 4])) == [2, 4]


def test_coroutine():
    assert asyncio.run(tricky.doubled(asyncio.sleep(0, 3))) == 5


def test_stack_and_scope():
    assert tricky.caller_and_names(None) == ("test_stack_and_scope", ["unused"])


def test_operands_are_evaluated_once_and_in_order():
    log = [0, 9, 1]
    assert tricky.in_order(log) and log == [0]


def test_statements_on_one_line():
    assert tricky.same_line(1) == 2


def test_line_numbers():
    assert tricky.where() == 31


def test_super_and_private_names():
    assert tricky.Child().name() == "base!1"
