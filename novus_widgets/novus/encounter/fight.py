"""A Novus fight, and how one starts."""

from collections.abc import Iterable
from typing import Literal, Self

from novus_widgets.fight.party_fight import PartyFight
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.encounter import party
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.round_start import spring_ambush
from novus_widgets.novus.encounter.rulings import join, join_wounded
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import as_roster, party_and_foes
from novus_widgets.novus.ruleset.rules import Rules


class Fight(PartyFight[Scene]):
    """The steps of a Novus fight. `do` carries out a command from `commands/`."""

    kind = FIGHT
    party_rules = party.RULES

    @classmethod
    def start(
        cls,
        fighters: Iterable[Fighter],
        rules: Rules = "standard",
        title: str = "",
        wounded: Iterable[Combatant] = (),
        targets: Targets = DEFAULT_TARGETS,
        absent: Iterable[Combatant] = (),
        surprised: Literal["none", "party", "foes"] = "none",
    ) -> Self:
        """Return a new fight, in which each of `fighters` starts at their present hits.

        The `wounded` come from an earlier fight and keep their wounds. So do the `absent`, who sit
        this one out. With neither, the party is found among `fighters`.
        """
        draft = Draft(Scene(rules=rules, targets=targets))
        join_wounded(draft, wounded)
        for who, each in enumerate(absent, draft.new_id):
            draft.absent[who] = party.after_the_fight(draft.book, each, who)
        if draft.everyone:
            join(draft, fighters)
        else:
            rows = set(party.party_rows(roster := as_roster(fighters)))
            for who, sheet in zip(join(draft, roster), roster, strict=True):
                if sheet in rows:
                    draft.change(who, row=sheet)
        if surprised != "none":
            spring_ambush(draft, surprised)
        scene = draft.scene
        foes = party_and_foes(tuple(each.sheet for each in scene.fighters))[1]
        return cls.opening_with(scene, draft.events, title, foes[0].name if foes else "")
