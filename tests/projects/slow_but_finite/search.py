import time


def find(wanted, is_indexed):
    if is_indexed:  # expect: is_indexed → False Survived
        return wanted
    return next(number for number in range(wanted + wanted) if number == wanted)


def fetch(is_cached):
    if not is_cached:  # expect: not removed Survived
        time.sleep(0.5)


def drain(items, is_lazy):
    while not is_lazy:  # expect: not removed Survived
        if next(items, None) is None:
            break


def wait(is_instant):
    deadline = time.monotonic() + 0.1
    while not is_instant:  # expect: not removed Survived
        if time.monotonic() > deadline:
            break


class Budget:
    spent = 0

    def spend(self, is_free):
        while not is_free:  # expect: not removed Survived
            Budget.spent += 1
            if Budget.spent > 20_000:
                break


def retry(is_settled):
    for _ in range(0 if is_settled else 20_000):  # expect: is_settled → False Survived
        is_open = True
        while is_open:
            is_open = False


def last(size, has_formula):
    if has_formula:  # expect: has_formula → False Survived
        return size
    for number in range(size):
        pass
    return size
