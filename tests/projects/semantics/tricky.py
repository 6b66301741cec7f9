import inspect
import sys


def evens(numbers):
    for number in numbers:
        if number % 2 == 0:  # expect: == → != Killed
            yield number


async def doubled(source):
    return await source + await_free(2)  # expect: + → - Killed


def await_free(number):
    return number


def caller_and_names(unused):
    return sys._getframe(1).f_code.co_name, list(locals())  # expect: 1 → 0 Killed


def in_order(log):
    return log.pop() < log.pop()  # expect: < → >= Killed; < → <= Survived


def same_line(x): y = x + 1; return y  # expect: + → - Killed


def where():
    return inspect.currentframe().f_lineno > 0 and inspect.currentframe().f_lineno  # expect: > → <= Killed


class Base:
    def name(self):
        return "base"


class Child(Base):
    __secret = "!"

    def name(self):
        return f"{super().name()}{self.__secret if (size := 1) else ''}{size}"  # expect: 1 → 2 Killed
