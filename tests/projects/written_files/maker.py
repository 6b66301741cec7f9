import os


def nest(is_wanted):
    if is_wanted:  # expect: is_wanted → True Killed
        dig()


def dig():  # pragma: no cover
    for _ in range(600):
        os.mkdir("very-deep")
        os.chdir("very-deep")
    raise OSError


def value():
    return 5  # expect: 5 → 4 Killed; 5 → 6 Killed


def spare():
    return 1  # expect: 1 → 2 Survived
