import os

import pytest

import havoc


@pytest.mark.parametrize("action", [havoc.tidy, havoc.escape, havoc.detach, havoc.flood, havoc.eat])
def test_does_nothing_unasked(action):
    action(False)
    assert os.path.exists(havoc.__file__)
