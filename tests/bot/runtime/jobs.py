"""Jobs for real workers, which import this and little else."""

import os
import time
from pathlib import Path


def spin():
    while True:
        pass


def hoard():
    return len(bytearray(400 * 2**20))


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.01)
    return os.getpid()


def niceness():
    return os.nice(0)
