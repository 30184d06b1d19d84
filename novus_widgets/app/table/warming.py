"""Gets the process ready for its pages, so that the first visitor waits no longer than others."""

import gc
import sys

from novus_widgets.app.table.open_pages import PageKey
from novus_widgets.app.table.site import Site
from novus_widgets.core.loading import import_all
from novus_widgets.hosts.host import Host
from novus_widgets.views.page import TEMPLATES

# A thread that has waited for a file or a socket waits this long again for a busy one to let go of
# the interpreter. Python's own 5 ms would add up to a second over one saved step.
SWITCH_SECONDS = 0.0002


def warm_up(site: Site) -> None:
    """Import the widgets, compile their templates and draw each kind of page once."""
    import_all("novus_widgets.views")
    import_all("novus_widgets.widgets")
    for name in TEMPLATES.list_templates(["html"]):
        if name.startswith(("views/", "widgets/")):
            TEMPLATES.get_template(name)
    for role in site.documents:
        page = site.builder(PageKey(role, "", ""), Host(None, is_table=True))()
        page.open_on(lambda *_: None)
        page.close()
    gc.collect()
    gc.freeze()  # a full collection would otherwise stop every page to walk all of this
    sys.setswitchinterval(SWITCH_SECONDS)
