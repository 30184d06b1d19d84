"""A Jupyter server extension that serves the repository's campaign on Binder."""

import os
from pathlib import Path

from jupyter_server.serverapp import ServerApp

from novus_widgets.reference.chapters import CAMPAIGN_FOLDER


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Configure Voila. Extensions load in order of name, so Voila reads its settings later."""
    folder = Path(server.root_dir, CAMPAIGN_FOLDER)
    if not (os.environ.get("BINDER_LAUNCH_HOST") and folder.is_dir()):
        return
    from novus_widgets.app.campaign import serving  # so that other servers do not load it

    os.environ["NOVUS_CAMPAIGN"] = str(folder)
    server.config.VoilaConfiguration.update(serving.voila_settings(folder))
    redirect = serving.chapters_beside_handouts(server.base_url)
    server.web_app.add_handlers(".*$", [redirect])  # type: ignore[no-untyped-call]
