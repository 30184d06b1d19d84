"""The part of the Prepare tab in which any game's party rests."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from novus_widgets.core.wording import signed
from novus_widgets.fight.party import NIGHTS, AnyMember, AnyPartyScene
from novus_widgets.views.blocks import Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Number, Toggle, setter
from novus_widgets.widgets.fight.next_fight import NextFight
from novus_widgets.widgets.fight.tab import Tab
from novus_widgets.widgets.live_page import About


class RestForm(Tab[AnyPartyScene, AnyMember]):
    """A game's subclass says who can rest, and what that heals."""

    after_the_fight = "The party can rest once it has ended."

    def __init__(self, next_fight: NextFight[AnyPartyScene, AnyMember, Any]) -> None:
        super().__init__(next_fight.tracker)
        self._game = next_fight.game
        self._nights = 1
        self._awake: set[str] = set()
        self._rests_again_after: object = None  # the step of the last rest

    def needs_rest(self, each: AnyMember) -> bool:
        """Return whether a member lives, and has something that rest heals."""
        raise NotImplementedError

    def why_no_rest(self, each: AnyMember) -> str:
        """Return why rest would not heal a member, or "" if it would."""
        raise NotImplementedError

    def gain(self, each: AnyMember, nights: int) -> int:
        """Return the hits that a member would regain."""
        raise NotImplementedError

    def remarks(self, sleepers: Sequence[AnyMember]) -> Content:
        """Return what stands above the button."""
        return None

    def care(self, members: Sequence[AnyMember]) -> Content:
        """Return a fold for what else the game lets the party do for its wounded."""
        return None

    def fight_replaced(self) -> None:
        self._awake.clear()

    @property
    def _last_step(self) -> object:
        return self.tracker.fight.document.value

    def resting(self, members: Sequence[AnyMember]) -> Blocks:
        """Yield the button for a rest. Right after one, it takes another tap to get it back."""
        events = self.tracker.fight.present.events
        has_rested = any(isinstance(event, self._game.events.Rested) for event in events)
        hurt = [each for each in members if self.needs_rest(each)]
        if not hurt:
            yield Text(f"Nobody has {self._game.view.hits_word} to regain.", quiet=True)
            return
        if has_rested and self._rests_again_after is not self._last_step:
            again = partial(setattr, self, "_rests_again_after", self._last_step)
            yield Row([Note("The party has rested.", "good"), Button("Another rest…", again)])
            return
        able = [each for each in hurt if not self.why_no_rest(each)]
        sleepers = [each for each in able if each.name not in self._awake]
        yield self.remarks(sleepers)

        def sleep() -> None:
            self.tracker.do(
                self._game.commands.Rest(fighters=[f.id for f in sleepers], nights=self._nights)
            )
            self._nights = 1

        why = "" if sleepers else "Nobody who can rest is ticked."
        button = Button("Rest", sleep, disabled=why)
        nights = Number("Nights", self._nights, setter(self, "_nights"), NIGHTS)
        yield Row([nights, About(len(self.tracker.fight.steps), button)])

    def sleeper(self, each: AnyMember) -> Content:
        """Return the tick box for whether a member rests, with what that would heal."""
        if not self.needs_rest(each):
            return None

        def toggle(_: bool) -> None:
            self._awake ^= {each.name}

        why = self.why_no_rest(each)
        label = "nothing" if why else f"{signed(self.gain(each, self._nights))} for {each.name}"
        is_on = not why and each.name not in self._awake
        return Toggle(label, is_on, toggle, disabled=why, key=f"Rests {each.name}")
