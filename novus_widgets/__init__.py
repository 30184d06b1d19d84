"""A playable rules reference for Novus and Nord. Names load when they are first used."""

import os
from typing import Any

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if os.environ.get("NOVUS_CAMPAIGN"):  # before any question is asked under other rules
    from novus_widgets.reference.campaign import follow_edits, put_in_force

    put_in_force()
    follow_edits()


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext novus_widgets` calls: it adds the `%odds` and `%roll` magics."""
    from novus_widgets.app.magics import register

    register(shell)
