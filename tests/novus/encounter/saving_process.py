"""Starts a saving process on request, for test_saved.py to kill. Forking spares 100 imports."""

import os
import sys
from pathlib import Path

from novus_widgets.novus.encounter.commands import Hurt
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.storage.document import Document
from novus_widgets.storage.folder import FolderBackend
from novus_widgets.storage.store import Store


def opened(path):
    store = Store(FIGHT, [FolderBackend(FIGHT, path.parent)])
    fight = Fight(Document(store, Fight.start([]).document.history))
    fight.document.open(path.name)
    return fight


def save_for_ever(path):
    fight = opened(path)
    os.write(1, b"%d\n" % os.getpid())
    while True:
        fight.do(Hurt(who=1, hits=1))
        if not fight.document.warnings:
            os.write(1, b"%d\n" % len(fight.steps))


if __name__ == "__main__":
    opened(Path(sys.argv[1]))  # builds the validators and loads the libraries once
    for _ in sys.stdin:
        if not os.fork():
            save_for_ever(Path(sys.argv[1]))
        os.wait()
        os.write(1, b"dead\n")
