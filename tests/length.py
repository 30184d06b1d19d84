"""How long the repetitive tests go on: briefly in `make test`, and at length in CI."""

import os

IS_LONG = os.environ.get("LONG_TESTS") == "1"


def repeats(short, long):
    return long if IS_LONG else short
