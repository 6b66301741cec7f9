import functools


def _logged(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@_logged
def decorated():
    return 1


def generated():
    yield 1


def consume(items):
    return list(items)


def made_by_a_method():
    yield 1


def hand_out():
    return made_by_a_method()


def by_a_fixture():
    return 1


def by_an_integration_test():
    return 1


def half_covered(flag):
    if flag:
        return 1
    return 2


def hot(number):
    return number


def heat():
    return sum(map(hot, range(500)))


def unused():
    return 1


class Lazy:
    def __init__(self, function):
        self.function = function

    def __get__(self, owner, kind):
        return self.function(owner)


class Box:
    @Lazy
    def behind_a_descriptor(self):
        return 1
