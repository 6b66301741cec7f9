import sys


def count_down(number):
    while number > 0:
        number -= 1  # expect: -= → += Timeout
    return number


def program():
    return sys.argv[0].endswith("__main__.py")  # expect: endswith → startswith Killed
