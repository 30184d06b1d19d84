"""A Jupyter server extension that serves the repository's campaign on Binder."""

import os
import re
from pathlib import Path
from typing import Any

from jupyter_server.serverapp import ServerApp
from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest
from tornado.routing import Router
from tornado.web import Application

from novus_widgets.reference.chapters import CAMPAIGN_FOLDER, COPY_FOLDER


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Configure Voila. Extensions load in order of name, so Voila reads its settings later."""
    folder = Path(server.root_dir, CAMPAIGN_FOLDER)
    if not (os.environ.get("BINDER_LAUNCH_HOST") and folder.is_dir()):
        return
    # Imported here, so that other servers do not load them.
    from novus_widgets.app.campaign import copy_folder, serving

    redirect = serving.chapters_beside_handouts(server.base_url)
    server.web_app.add_handlers(".*$", [redirect])  # type: ignore[no-untyped-call]
    if copy_folder.has_copy(folder):
        folder /= COPY_FOLDER
        handouts = re.escape(f"{server.base_url}voila/render/{CAMPAIGN_FOLDER}/") + r"[^/]+\.ipynb"
        # Jupyter's own method takes no router. Voila's handler still answers, and checks the token.
        Application.add_handlers(server.web_app, ".*$", [(handouts, _IntoTheCopy(server.web_app))])
    os.environ["NOVUS_CAMPAIGN"] = str(folder)
    served_at = folder.relative_to(server.root_dir).as_posix()
    server.config.VoilaConfiguration.update(serving.voila_settings(folder, served_at=served_at))


class _IntoTheCopy(Router):
    """Answers a handout's address with its file in the players' copy.

    A redirect would put the page one folder deeper, and break its relative links.
    """

    def __init__(self, application: Router) -> None:
        self._application = application

    def find_handler(self, request: HTTPServerRequest, **_: Any) -> HTTPMessageDelegate | None:
        folder, name = request.path.rsplit("/", 1)
        request.path = f"{folder}/{COPY_FOLDER}/{name}"
        return self._application.find_handler(request)
