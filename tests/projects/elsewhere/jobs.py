def in_thread(number):
    return number + 1  # expect: + → - Killed


def in_child(number):
    return number * 3  # expect: * → / Killed


def in_fork(number):
    return number > 10  # expect: > → >= Survived; > → <= Killed
