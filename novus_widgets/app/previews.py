"""A Jupyter server extension that prepares a notebook as it is opened in JupyterLab.

A saved widget whose kernel has gone opens as its preview, where JupyterLab would show "model not
found". A chapter's text gets the numbers of the campaign's house rules.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.handlers import ContentsHandler
from jupyter_server.utils import url_path_join
from tornado import web

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_dead_views(notebook: dict[str, Any], living: set[int]) -> None:
    """Remove the widget view from each of our outputs whose process is not in `living`.

    The output's HTML is then shown instead.
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            is_ours = WIDGET_VIEW in data and 'class="nw"' in data.get("text/html", "")
            if is_ours and data[WIDGET_VIEW].get("process") not in living:
                del data[WIDGET_VIEW]


def fill_in_rules(notebook: dict[str, Any]) -> None:
    """Make a chapter's text follow the campaign's rules as they are now, or the standard ones."""
    campaign = os.environ.get("NOVUS_CAMPAIGN")
    prose = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    prose = [cell for cell in prose if "<!--" in cell["source"]]
    # Without a campaign, the only work is to undo what was filled in and saved under one.
    if not any(campaign or "><!--" in cell["source"] for cell in prose):
        return
    # Imported here, so that other servers do not load them.
    from novus_widgets.app.other_rules import filled_in
    from novus_widgets.campaign.reading import read_campaign
    from novus_widgets.core.errors import InputError
    from novus_widgets.novus.ruleset.rules import Rules

    rules: Rules = "standard"
    if campaign:
        with suppress(InputError, OSError):  # the kernel reports the mistake when a cell is run
            rules = read_campaign(Path(campaign)).rules
    for cell in prose:
        cell["source"] = filled_in(cell["source"], rules)


class NotebookContents(ContentsHandler):
    """Serves notebooks as they should be shown. The file itself is never changed."""

    _living: set[int] | None = None

    @web.authenticated
    async def get(self, path: str = "") -> None:
        self._living = await self._kernel_processes(path.strip("/"))
        await super().get(path)  # type: ignore[misc]

    async def _kernel_processes(self, path: str) -> set[int]:
        found = set()
        for session in await self.session_manager.list_sessions():  # type: ignore[no-untyped-call]
            if session["path"] != path:
                continue
            kernel = self.kernel_manager.get_kernel(session["kernel"]["id"])
            if pid := getattr(kernel.provisioner, "pid", None):
                # On Windows, a virtual environment's Python only starts the real one.
                with suppress(psutil.Error):
                    found |= {pid, *(x.pid for x in psutil.Process(pid).children(recursive=True))}
        return found

    def _finish_model(self, model: dict[str, Any], location: bool = True) -> None:
        if self._living is not None and model["type"] == "notebook" and model["content"]:
            drop_dead_views(model["content"], self._living)
            fill_in_rules(model["content"])
        super()._finish_model(model, location)  # type: ignore[no-untyped-call]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, r"/api/contents(?P<path>/.+\.ipynb)")
    server.web_app.add_handlers(".*$", [(address, NotebookContents)])  # type: ignore[no-untyped-call]
