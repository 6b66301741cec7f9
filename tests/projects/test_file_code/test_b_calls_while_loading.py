import pytest

import units

INCH = units.inch()
units.unchecked()
units.configure()
units.foot()


def test_inch():
    assert INCH == 254


@pytest.mark.parametrize("size", units.sizes())
def test_size(size):
    assert size < 2
