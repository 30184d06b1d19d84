"""`novus-workbook link`: Binder links to the chapters and to a campaign's pages."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.spelling import normalized_name
from novus_widgets.hosts.binder import launch_address, page_link
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER, CHAPTERS, CONTENTS, PLAY

BADGE = "![Open in Binder](https://mybinder.org/badge_logo.svg)"


class LinkedPage(NamedTuple):
    stem: str
    title: str
    folder: str = "workbooks"


def links_text(name: str | None, repo: str | None, campaign: Path | None, served_from: str) -> str:
    """Return the links to the named page, or else to the play page, handouts and contents.

    `served_from` is the folder in which the repository has the handouts. Only the link to
    JupyterLab depends on it.
    """
    play, handouts = LinkedPage(PLAY.stem, PLAY.title), []
    if campaign:
        found = read_campaign(campaign)
        play = LinkedPage(PLAY.stem, found.name)
        handouts = [LinkedPage(page.path.stem, page.title, CAMPAIGN_FOLDER) for page in found.pages]
    if name is None:
        pages = [play, *handouts, LinkedPage(CONTENTS.stem, CONTENTS.title)]
    else:
        pages = [_find(name, [*handouts, *(LinkedPage(x.stem, x.title) for x in CHAPTERS), play])]
    links = [page_link(page.stem, repo=repo, folder=page.folder) for page in pages]
    folder = served_from if pages[-1] in handouts else pages[-1].folder
    in_lab = quote(f"lab/tree/{folder}/{quote(pages[-1].stem)}.ipynb", safe="")
    return "\n\n".join(
        [
            *(f"{x.title}, for players:\n  {link}" for x, link in zip(pages, links, strict=True)),
            f"In JupyterLab, with the code:\n  {launch_address(repo)}?urlpath={in_lab}",
            f"A badge for your README:\n  [{BADGE}]({links[0]})",
        ]
    )


def _find(name: str, pages: list[LinkedPage]) -> LinkedPage:
    """Find a page by its file name, or a chapter by its number or by the rest of its name."""
    wanted = normalized_name(Path(name).name.lower().removesuffix(".ipynb"))
    for page in pages:
        number, _, words = page.stem.partition("-")
        is_numbered = number.isdecimal() and (
            wanted == normalized_name(words) or wanted.zfill(2) == number
        )
        if wanted and (wanted == normalized_name(page.stem) or is_numbered):
            return page
    hint = did_you_mean(name, [page.stem for page in pages], len(pages))
    raise InputError(f"there is no chapter {quoted(name)}. {hint}", field="--chapter")
