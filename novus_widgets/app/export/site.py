"""Builds the pages of an exported site."""

import re
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from markupsafe import Markup

from novus_widgets.app import files
from novus_widgets.app.campaign.handouts import setup_code
from novus_widgets.app.campaign.heading import heading
from novus_widgets.app.export.chapter import LIVE_ONLY, ExecutedNotebook
from novus_widgets.app.export.folder import check_folder, last_written, write_site
from novus_widgets.app.export.look_up import look_up, nord_look_up
from novus_widgets.app.export.printable import (
    gm_screen_page,
    nord_aid_page,
    nord_gm_screen_page,
    players_aid_page,
)
from novus_widgets.app.live.site import SERVICE_WORKER, VERSION, LiveSite, bare_code, service_worker
from novus_widgets.app.other_rules import banner
from novus_widgets.campaign.files import Handout
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.hosts.binder import launch_address, page_link
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.reference.cards import not_covered
from novus_widgets.reference.chapters import (
    CAMPAIGN_FOLDER,
    CHAPTERS,
    CONTENTS,
    INDEX,
    NORD_CHAPTERS,
    PLAY,
    Chapter,
)
from novus_widgets.reference.search import GAMES, check_game, prebuilt_index
from novus_widgets.views.blocks import RuleCard
from novus_widgets.views.page import TEMPLATES, Page
from novus_widgets.views.search import NEAR_MISSES, NOTHING
from novus_widgets.widgets.assets import plotly_js, static_file, styles

# The play page needs Python, so on a static site, links to it lead to the odds look-up.
FILE_NAMES = {chapter.stem: f"{chapter.stem}.html" for chapter in CHAPTERS} | {
    CONTENTS.stem: "index.html",
    PLAY.stem: "odds.html",
}
NOVUS_START = f"{CONTENTS.stem}.html"


class _GamePages(NamedTuple):
    """The pages of a site that depend on the campaign's game. Each is made from the rules."""

    gm_screen: Callable[[Rules, str], str]  # this and the aid also take the site's version
    players_aid: Callable[[Rules, str], str]
    look_up: Callable[[Rules], Mapping[str, Any]]
    own_chapters: tuple[Chapter, ...] = ()  # if it has any, the site's first page lists only these


_GAME_PAGES = {
    "novus": _GamePages(gm_screen_page, players_aid_page, look_up),
    "nord": _GamePages(
        lambda _, version: nord_gm_screen_page(version),
        lambda _, version: nord_aid_page(version),
        lambda _: nord_look_up(),
        tuple(NORD_CHAPTERS),
    ),
}


def export(
    folder: Path,
    rules: Rules = "standard",
    repo: str | None = None,
    campaign: Path | None = None,
    live: bool = False,
) -> None:
    """Write the site. Nothing is written until every page is made.

    `campaign` is the folder of a players' copy. Its rules replace `rules`.
    """
    if repo is not None:
        launch_address(repo)
    check_folder(folder, FILE_NAMES.values())
    pages = SiteRenderer(rules, repo, campaign, live)
    site = {
        "odds.html": pages.odds().encode(),
        **pages.of_the_game(),
        "nord-aid.html": nord_aid_page(pages.version).encode(),
        **assets(),
    }
    for name, handout in pages.handouts.items():
        print(handout.title, flush=True)
        site[name] = pages.handout(handout).encode()
    for chapter in (*CHAPTERS, PLAY) if live else CHAPTERS:
        print(chapter.title, flush=True)
        site[pages.file_name(chapter)] = pages.chapter(chapter).encode()
    if pages.live:
        site = pages.live.complete(site, pages.names, pages.title)
    elif SERVICE_WORKER in last_written(folder):
        site[SERVICE_WORKER] = service_worker({}, "")
    write_site(folder, site)
    if live:
        print(f"\nPut {folder} on a web host, and send your players the address of its play.html.")
        print(f"To try it here, run python -m http.server --bind 127.0.0.1 in {folder}.")
    else:
        print(f"\nOpen {folder / 'index.html'}")
    print(f"The pages to print are {folder / 'gm-screen.html'} and {folder / 'players-aid.html'}")


def assets() -> dict[str, bytes]:
    own = resources.files("novus_widgets.app.export")
    sheets = [
        (files.TEMPLATE / "static" / "page.css").read_text("utf-8"),
        styles(),
        own.joinpath("site.css").read_text("utf-8"),
    ]
    scripts = [static_file("chart.js"), static_file("language.js")]
    own_scripts = ("site.js", "ranking.js", "search.js")
    scripts += (own.joinpath(name).read_text("utf-8") for name in own_scripts)
    return {
        "assets/site.css": "\n".join(sheets).encode(),
        "assets/site.js": "\n".join(scripts).encode(),
        "assets/plotly.min.js": plotly_js(),
    }


class SiteRenderer:
    """Renders the pages of one site."""

    def __init__(self, rules: Rules, repo: str | None, campaign: Path | None, live: bool) -> None:
        self._repo, self._campaign = repo, read_campaign(campaign) if campaign else None
        self.rules = self._campaign.rules if self._campaign else rules
        self.title = self._campaign.name if self._campaign else "Novus workbook"
        self.live = LiveSite(self.rules, campaign) if live else None
        self.version = VERSION if live else ""
        listed = self._campaign.pages if self._campaign else ()
        self.handouts = {f"handout-{page.path.stem}.html": page for page in listed}
        self.names = FILE_NAMES | {page.path.stem: name for name, page in self.handouts.items()}
        if live:
            self.names[PLAY.stem] = f"{PLAY.stem}.html"
        self._folder = campaign
        self._game = _GAME_PAGES[self._campaign.game if self._campaign else "novus"]

    def of_the_game(self) -> dict[str, bytes]:
        """Return the pages that depend on the campaign's game, apart from the chapters."""
        pages = {
            "gm-screen.html": self._game.gm_screen(self.rules, self.version),
            "players-aid.html": self._game.players_aid(self.rules, self.version),
        }
        if self._game.own_chapters:
            pages[self.names[CONTENTS.stem]] = self._nord_contents()
        return {name: page.encode() for name, page in pages.items()}

    def file_name(self, chapter: Chapter) -> str:
        """Return where a chapter is written. Novus's first page is not a Nord site's contents."""
        is_replaced = chapter is CONTENTS and self._game.own_chapters
        return NOVUS_START if is_replaced else self.names[chapter.stem]

    def _nord_contents(self) -> str:
        context = {"chapters": self._game.own_chapters, "index": INDEX, "novus": NOVUS_START}
        top = self._heading(is_home=True)
        return _page(
            "nord_contents",
            title=self.title,
            version=self.version,
            top=top,
            names=self.names,
            **context,
        )

    def chapter(self, chapter: Chapter) -> str:
        # In a Nord campaign, the index puts Nord's cards first.
        campaign = self._folder if self._game.own_chapters and chapter is INDEX else None
        path = files.chapters_folder() / f"{chapter.stem}.ipynb"
        run = ExecutedNotebook(path, self.rules, campaign)
        context = {
            "title": chapter.title,
            "top": self._heading(is_home=chapter in (CONTENTS, PLAY)),
            "banner": "" if chapter is PLAY else banner(chapter, self.rules),
        }
        if self.live:
            return self._live_page(run, list(run.widgets), context, charts_wait=chapter is PLAY)
        return self._static_page(run, "chapter", self._binder_link(chapter.stem), context)

    def handout(self, handout: Handout) -> str:
        run = ExecutedNotebook(handout.path, self.rules, handout.path.parent)
        context = {"title": handout.title, "top": self._heading(), "banner": ""}
        if not self.live:
            link = self._binder_link(handout.path.stem, CAMPAIGN_FOLDER)
            return self._static_page(run, "page", link, context)
        widgets, errors = self.live.trial(run.code, run.widgets)
        for error in errors:
            print(f"  {handout.path.name}: {error}")
        return self._live_page(run, widgets, context, setup=setup_code())

    def _static_page(
        self, run: ExecutedNotebook, noun: str, binder: str, context: dict[str, str]
    ) -> str:
        body = self._linked(run.html({LIVE_ONLY: "", "search": self._search_form()}))
        return _page("chapter", version="", body=body, noun=noun, binder=binder, **context)

    def _search_form(self) -> Markup:
        index = prebuilt_index(self.rules, check_game(self._campaign and self._campaign.game))
        notes = {game or "": Page().render(RuleCard(not_covered(game))) for game in (None, *GAMES)}
        texts = {"nothing": NOTHING, "near_misses": NEAR_MISSES}
        return Markup(_page("search", index=index, not_covered=notes, **texts))

    def _live_page(
        self,
        run: ExecutedNotebook,
        widgets: list[str],
        context: dict[str, str],
        charts_wait: bool = False,
        setup: str = "",
    ) -> str:
        cells = bare_code({-1: setup, **run.code} if setup else run.code) if widgets else []
        page = {"cells": cells, "widgets": widgets, "chartsWait": charts_wait}
        return _page("live", version=VERSION, body=self._linked(run.html({})), page=page, **context)

    def odds(self) -> str:
        data = self._game.look_up(self.rules)
        context = {"title": "Odds look-up", "top": self._heading(), **data}
        return _page("odds", version=self.version, binder=self._binder_link(PLAY.stem), **context)

    def _heading(self, is_home: bool = False) -> str:
        if self._campaign is None:
            return ""
        home = self.names[(PLAY if self.live else CONTENTS).stem]
        return heading(self._campaign, home, [quote(name) for name in self.handouts], {}, is_home)

    def _linked(self, body: str) -> Markup:
        """Return the HTML with each link to a notebook changed to that notebook's page."""

        def to_page(link: re.Match[str]) -> str:
            name = self.names.get(unquote(link[1]))
            return f'href="{quote(name)}' if name else link[0]

        return Markup(re.sub(r'href="(?:\.\./workbooks/)?([^"/]+)\.ipynb', to_page, body))

    def _binder_link(self, stem: str, folder: str = "workbooks") -> str:
        try:
            return page_link(stem, repo=self._repo, folder=folder)
        except InputError:  # no repository is known
            return ""


def _page(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"app/export/templates/{template}.html").render(values)
