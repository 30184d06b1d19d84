"""A playable rules reference for Novus and Nord. Names load when they are first used."""

import os
from typing import Any

import lazy_loader

from novus_widgets.core.display import Shown

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _as_html(value: object) -> str | None:
    from novus_widgets.views.registry import static_html  # a script may never need the views

    return static_html(value)


Shown.formatter = _as_html

if os.environ.get("NOVUS_CAMPAIGN"):  # before any question is asked under other rules
    from novus_widgets.campaign_in_force import follow_campaign

    follow_campaign()


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext novus_widgets` calls: it adds the `%odds` and `%roll` magics."""
    from novus_widgets.app.magics import register

    register(shell)
