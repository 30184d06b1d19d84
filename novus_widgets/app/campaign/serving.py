"""Voila's settings for serving a campaign's pages, both at the GM's table and on Binder."""

import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode
from tornado.web import HTTPError, RedirectHandler, RequestHandler

from novus_widgets.app import files, other_rules
from novus_widgets.app.campaign.copy_folder import NOT_PUBLISHED
from novus_widgets.app.campaign.handouts import read_handout, setup_code
from novus_widgets.app.campaign.heading import heading
from novus_widgets.campaign.contents import Campaign
from novus_widgets.campaign.manifest import MANIFEST
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.reference.chapters import (
    CAMPAIGN_FOLDER,
    CHAPTERS,
    CONTENTS,
    NORD_CHAPTERS,
    PLAY,
)
from novus_widgets.views.page import TEMPLATES

_CHAPTERS_BY_PATH = {f"workbooks/{chapter.stem}.ipynb": chapter for chapter in (*CHAPTERS, PLAY)}


SeatOf = Callable[[RequestHandler], str | None]


def voila_settings(
    folder: Path, seat_of: SeatOf = lambda _: None, served_at: str = CAMPAIGN_FOLDER
) -> dict[str, Any]:
    """Return Voila's settings. `seat_of` names the character whom a request's sender plays.

    `served_at` is the folder's path from the server's root.
    """
    hook: Callable[..., NotebookNode] = partial(_prepare_page, folder, seat_of, served_at)
    return {"template": files.TEMPLATE.name, "prelaunch_hook": hook}


def chapters_beside_handouts(base_url: str) -> tuple[str, type[RequestHandler], dict[str, Any]]:
    """Return a handler that redirects a chapter's name in the campaign folder to the chapter.

    Widgets link to a chapter as a file beside their page, even when that page is a handout.
    """
    names = "|".join(re.escape(Path(path).name) for path in _CHAPTERS_BY_PATH)
    pages = f"{base_url}voila/render"
    target = {"url": f"{pages}/workbooks/{{0}}", "permanent": False}
    return f"{re.escape(pages)}/{CAMPAIGN_FOLDER}/({names})", RedirectHandler, target


def served_heading(campaign: Campaign, is_home: bool) -> Markup:
    """Return the campaign's heading, with links that lead from any of Voila's pages."""
    first = NORD_CHAPTERS[0] if campaign.game == "nord" else CONTENTS
    return heading(
        campaign,
        home=f"../workbooks/{PLAY.stem}.ipynb",
        pages=[f"../{CAMPAIGN_FOLDER}/{quote(page.path.name)}" for page in campaign.pages],
        more={"Learn the rules": f"../workbooks/{first.stem}.ipynb"},
        is_home=is_home,
    )


def _prepare_page(
    folder: Path,
    seat_of: SeatOf,
    served_at: str,
    request: RequestHandler,
    notebook: NotebookNode,
    cwd: str,
) -> NotebookNode:
    """Voila's prelaunch hook, which adds the campaign's heading to a page.

    Only our chapters and the campaign's listed pages are served.
    """
    (path,) = request.path_args
    try:
        if not (folder / MANIFEST).is_file():
            raise InputError(NOT_PUBLISHED)
        campaign = read_campaign(folder)
        handouts = {f"{served_at}/{page.path.name}": page for page in campaign.pages}
        if page := handouts.get(path):
            notebook = read_handout(page.path)
            notebook.metadata.title = page.title
            if any(cell.cell_type == "code" for cell in notebook.cells):
                notebook.cells.insert(0, nbformat.v4.new_code_cell(setup_code(seat_of(request))))
    except InputError as error:  # only on Binder, where no command has checked it
        notebook.cells = []
        template = TEMPLATES.get_template("app/campaign/templates/errors.html")
        notebook.metadata.top = template.render(errors=error.problems)
        return notebook
    chapter = _CHAPTERS_BY_PATH.get(path)
    if not (chapter or page):
        raise HTTPError(HTTPStatus.NOT_FOUND)
    notebook.metadata.top = served_heading(campaign, is_home=chapter is PLAY)
    if chapter is PLAY:
        notebook.metadata.title = campaign.name
    elif chapter:
        notebook.metadata.top += other_rules.banner(chapter, campaign.rules)
        other_rules.adapt(notebook, campaign.rules)
    return notebook
