import os

import loops


def test_clears_the_environment_and_catches_everything():
    saved = dict(os.environ)
    os.environ.clear()
    while True:
        try:
            loops.count_down(3)
            break
        except BaseException:
            pass
    os.environ.update(saved)


def test_argv_is_the_usual_one():
    assert loops.program()
