import os

held = set()


def with_lock_file(name):
    with open(name, "x"):
        pass
    os.remove(name)  # expect: os.remove(name) removed Killed
    return 1  # expect: 1 → 2 Survived


def with_lock(name):
    held.add(name)
    held.discard(name)  # expect: held.discard(name) removed Killed
    return 1  # expect: 1 → 2 Survived
