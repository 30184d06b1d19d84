"""The play page: what a player needs during a game, and where every shared link lands."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question
from novus_widgets.novus.player.saved import CHARACTER_KEY
from novus_widgets.page_context import PageContext
from novus_widgets.views.page import Content
from novus_widgets.whatif.links import QUESTION_KEY, read_question
from novus_widgets.widgets.both_games.play_settings import GAME_KEY
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    from novus_widgets.reference.search import Game
    from novus_widgets.widgets.nord.player.page import NordPlay
    from novus_widgets.widgets.novus.player.page import NovusPlay

# A link that wakes the page with any of these would lose them among Nord's tabs.
NOVUS_KEYS = (CHARACTER_KEY, "dice", "tn", "attack", "boons")


class PlayPage(Panel):
    """A player's character, their turn and the rules, with the calculators under More.

    It opens on `question`, or on whatever the address of its Voila page carries. For a Nord
    question or campaign, or with `game="Nord"`, it has Nord's tabs.
    """

    def __init__(
        self, question: Question | None = None, game: "Game | None" = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self._tabs = _tabs_of(_game(self.context, question, game), question)
        self.histories += self._tabs.histories

    @property
    def question(self) -> Question | None:
        """The question on the open tab, if it has one."""
        return self._tabs.question

    def compose(self) -> Content:
        return Embed(self._tabs)

    def view_state(self) -> ViewState:
        return self._tabs.view_state()

    def on_first_message(self, is_reload: bool) -> None:
        self._tabs.on_first_message(is_reload)


def _game(context: PageContext, question: Question | None, game: object) -> str:
    """Return "novus" or "nord", from the arguments, the address or the campaign."""
    setting, campaign = context.host.setting, context.campaign
    if game is not None:
        from novus_widgets.reference.search import check_game

        return str(check_game(game)).lower()
    if question is None and any(setting(key) is not None for key in NOVUS_KEYS):
        return "novus"
    with suppress(InputError):  # the page says what is wrong with it
        question = question or read_question(setting(QUESTION_KEY) or "")
    if (its := str(getattr(question, "kind", "")).partition(".")[0]) in ("novus", "nord"):
        return its
    return "nord" if "nord" in (setting(GAME_KEY), campaign and campaign.game) else "novus"


def _tabs_of(game: str, question: Question | None) -> "NordPlay | NovusPlay":
    """Build one game's tabs, without importing the other's."""
    if game == "nord":
        from novus_widgets.widgets.nord.player.page import NordPlay

        return NordPlay(question)
    from novus_widgets.widgets.novus.player.page import NovusPlay

    return NovusPlay(question)
