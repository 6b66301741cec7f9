import importlib
import os
import pathlib

import maker


def test_nothing_is_dug():
    maker.nest(False)
    maker.spare()
    assert not os.path.exists("very-deep")


def test_generated_module():
    pathlib.Path("generated.py").write_text(f"X = {maker.value()}\n")
    importlib.invalidate_caches()
    assert importlib.import_module("generated").X == 5
