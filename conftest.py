"""Settings that the tests and the chapters under nbval share."""

import os
import shutil
import tempfile

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    folder = os.environ["NOVUS_SAVE_DIR"] = tempfile.mkdtemp(prefix="novus-saves-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
