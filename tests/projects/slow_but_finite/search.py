import time


def find(wanted, is_indexed):
    if is_indexed:  # expect: is_indexed → False Survived
        return wanted
    return next(number for number in range(wanted + wanted) if number == wanted)


def fetch(is_cached):
    if not is_cached:  # expect: not removed Survived
        time.sleep(0.5)
