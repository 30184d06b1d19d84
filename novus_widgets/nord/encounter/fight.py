"""A Nord fight, and how one starts."""

from collections.abc import Iterable
from typing import Literal, Self

from novus_widgets.fight.party_fight import PartyFight
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import rulings
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.party import RULES, after_the_fight
from novus_widgets.nord.encounter.saved import FIGHT
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.fields import Options


class Fight(PartyFight[Scene]):
    """The steps of a Nord fight. `do` carries out a command from `commands/`."""

    kind = FIGHT
    party_rules = RULES

    @classmethod
    def start(
        cls,
        party: Iterable[Character] = (),
        foes: Iterable[Character] = (),
        options: Options | None = None,
        title: str = "",
        wounded: Iterable[Combatant] = (),
        targets: Targets = DEFAULT_TARGETS,
        absent: Iterable[Combatant] = (),
        surprised: Literal["none", "party", "foes"] = "none",
    ) -> Self:
        """Return a new fight. Without `options`, it has those of the party's first sheet.

        The `wounded` come from an earlier fight and keep their wounds. So do the `absent`, who sit
        this one out. With neither, each of `party` is a member whose state outlasts the fight.
        """
        party, foes, wounded = list(party), list(foes), list(wounded)
        sheets = [*(each.sheet for each in wounded), *party]
        options = options or (sheets[0].options if sheets else Options())
        draft = Draft(Scene(options=options, targets=targets))
        rulings.enter(draft, [after_the_fight(f, n) for n, f in enumerate(wounded, 1)])
        for who, each in enumerate(absent, draft.new_id):
            draft.absent[who] = after_the_fight(each, who)
        is_first = not draft.everyone
        ids = rulings.join(draft, party, "party")
        for who, sheet in zip(ids, party, strict=True) if is_first else ():
            draft.change(who, row=sheet)
        ids = rulings.join(draft, foes, "foes")
        rulings.set_surprised(draft, [f.id for f in draft.fighters.values() if f.side == surprised])
        return cls.opening_with(draft.scene, draft.events, title, draft[ids[0]].name if ids else "")
