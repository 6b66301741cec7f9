def weight(word):
    if word == "a b::c[ü]":  # expect: word == "a b::c[ü]" → False Killed
        return 3
    if word == "-k":  # expect: word == "-k" → False Killed
        return 2
    return 1


def first():
    return 5  # expect: 5 → 6 Killed


def second():
    return 7  # expect: 7 → 8 Killed


def third():
    return 9  # expect: 9 → 10 Killed
