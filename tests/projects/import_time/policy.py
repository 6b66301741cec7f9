MIN_LENGTH = 8  # expect: 8 → 7 Survived; 8 → 9 Survived
RETRIES = 3  # expect: 3 → 2 Killed
HANDLERS = {}


def handles(name):
    def register(function):
        HANDLERS[name] = function  # expect: HANDLERS[name] = function removed Killed
        return function

    return register


@handles("short")  # expect: "short" → "" Killed
def is_short(password, slack=0):  # expect: 0 → 1 Survived
    return len(password) + slack < MIN_LENGTH  # expect: < → <= Survived; < → >= Killed


def _double(number):
    return number * 2  # expect: * → / Killed


class Limits:
    attempts = _double(RETRIES)
