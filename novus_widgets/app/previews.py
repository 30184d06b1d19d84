"""A Jupyter server extension: a saved widget whose kernel has gone opens as its preview.

JupyterLab would choose the output's widget view, and show "model not found".
"""

from contextlib import suppress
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


class NotebookContents(ContentsHandler):
    """Serves notebooks without their dead widget views. The file itself is never changed."""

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
        super()._finish_model(model, location)  # type: ignore[no-untyped-call]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, r"/api/contents(?P<path>/.+\.ipynb)")
    server.web_app.add_handlers(".*$", [(address, NotebookContents)])  # type: ignore[no-untyped-call]
