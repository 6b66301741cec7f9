import time

import units


def test_reads_what_a_later_file_configured():
    assert units.SETTINGS["delay"].days == 3


def test_slow_enough_to_be_skipped():
    time.sleep(0.02)
