from datetime import timedelta
from functools import lru_cache

SETTINGS = {}


def inch():
    return 254  # expect: 254 → 255 Killed


def unchecked():
    return len("abc") > 1  # expect: 1 → 0 Survived; 1 → 2 Survived


def sizes():
    return range(2)  # expect: 2 → 3 Killed


def configure():
    SETTINGS.update(delay=timedelta(days=3))  # expect: 3 → 4 Killed


@lru_cache
def foot():
    return 12  # expect: 12 → 13 Killed
