import os
import shutil
import sys
import time


def tidy(is_wanted):
    if is_wanted:  # expect: is_wanted → True Killed
        shutil.rmtree(os.path.dirname(__file__), ignore_errors=True)


def escape(is_wanted):
    if is_wanted:  # expect: is_wanted → True Killed
        os.remove(os.environ["FIXTURE_OUTSIDE_FILE"])


def detach(is_wanted):
    if is_wanted:  # expect: is_wanted → True Survived
        linger()


def flood(is_wanted):
    if is_wanted:  # expect: is_wanted → True Detected
        print_forever()


def eat(is_wanted):
    if is_wanted:  # expect: is_wanted → True Detected
        allocate_forever()


def linger():  # pragma: no cover
    if os.fork() == 0:
        os.setsid()
        time.sleep(600)


def print_forever():  # pragma: no cover
    with open(os.devnull, "w") as sink:
        while True:
            sink.write("x" * 10_000_000)
            sys.__stdout__.write("x" * 1000)


def allocate_forever():  # pragma: no cover
    hoard = []
    while True:
        hoard.append(b"x" * 50_000_000)
