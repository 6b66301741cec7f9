from functools import lru_cache

_table = None


@lru_cache
def rate(country):
    return len(country) + 17  # expect: + → - Killed


def table():
    global _table
    if _table is None:
        _table = {"vat": 19}  # expect: 19 → 20 Killed
    return _table


def connect():
    return {"timeout": 30}  # expect: 30 → 31 Killed
