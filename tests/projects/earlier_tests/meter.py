import logging

RATES = {}
count = 0  # expect: 0 → 1 Survived


def reset():
    global count
    count = 0


def bump():
    global count
    count += 1
    return count


def scaled(amount):
    factor = RATES.get("r", 1)  # expect: 1 → 2 Survived
    return amount * factor  # expect: * → / Killed


def quieten():
    logging.getLogger("meter").setLevel(40)  # expect: 40 → 41 Killed
