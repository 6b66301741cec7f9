import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import jobs


def test_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(jobs.in_thread, 4).result() == 5


def test_child_with_an_empty_environment():
    output = subprocess.check_output([sys.executable, "-c", "import jobs; print(jobs.in_child(4))"], env={})
    assert output == b"12\n"


def test_fork():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(jobs.in_fork, [50])
