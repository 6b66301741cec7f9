from typing import TYPE_CHECKING

if TYPE_CHECKING:
    WIDTH = 1 + 1  # expect: + → - Ignored


def half(number):
    if number is None:  # pragma: no cover
        return 0  # expect: 0 → 1 Ignored
    assert number >= 0  # expect: >= → > Ignored
    return number / 2  # expect: / → * Killed
