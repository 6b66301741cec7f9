def net(price):
    return price - 5  # expect: - → + Killed


def gross(price):
    return price + 7  # expect: + → - NoCoverage


def lucky(price):
    return price * 2  # expect: * → / NoCoverage


def port():
    return 8  # expect: 8 → 7 Survived
