"""Starts a saving process on request, for test_saved.py to kill. Forking spares 100 imports."""

import os
import sys
from pathlib import Path

from novus_widgets.core.autosave import Autosave, Shelf
from novus_widgets.novus.encounter import rulings
from novus_widgets.novus.encounter.fight import Fight


def save_for_ever(path):
    data = path.read_bytes()
    fight, saver = (
        Fight.from_bytes(data),
        Autosave(Shelf(path.parent, "fight", ".json"), (path, data)),
    )
    os.write(1, b"%d\n" % os.getpid())
    while True:
        with fight.step() as draft:
            rulings.hurt(draft, 1, 1)
        if saver.save(fight.to_bytes()):
            os.write(1, b"%d\n" % len(fight.steps))


if __name__ == "__main__":
    Fight.from_bytes(Path(sys.argv[1]).read_bytes())  # builds the validators once
    for _ in sys.stdin:
        if not os.fork():
            save_for_ever(Path(sys.argv[1]))
        os.wait()
        os.write(1, b"dead\n")
