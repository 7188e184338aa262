"""Gives each of the lab's processes a host name of its own, as on separate machines."""

import os


def name():
    return os.environ.get("LAB_HOSTNAME", "lab")
