"""The attack builder, for one attack or several."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import next_name
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.condition_terms import TARGET_CONDITIONS
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions
from novus_widgets.novus.combat.multiple import MOST_ATTACKS, MultipleAttacks, MultipleResult
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.fighter import Fighter
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About, Item
from novus_widgets.widgets.novus.calculators.attack_form import attack_form, fields_resetting
from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.fighter_form import (
    DEFENDER,
    SPOT_ARMOR,
    TO_DEFEND,
    fighter_form,
    fighters_in,
)
from novus_widgets.widgets.panel import Embed

AnyAttack = Attack | MultipleAttacks
ATTACKS = Whole(1, MOST_ATTACKS)
SPLITS = {"damage": "Split for most damage", "hits": "Split to land most often"}
MOST_IN_REACH = 50
OtherFoe = tuple[Fighter, Conditions]


def _other_foes(several: MultipleAttacks) -> list[OtherFoe]:
    return [(foe, several.conditions_of(index)) for index, foe in enumerate(several.others)]


def _facing(foes: Sequence[OtherFoe]) -> dict[str, Any]:
    conditions = [each for _, each in foes] if any(c != UNHINDERED for _, c in foes) else []
    return {"others": [foe for foe, _ in foes], "other_conditions": conditions}


class AttackBuilder(Matchup[AnyAttack]):
    """The calculator for an Attack, or for a MultipleAttacks once more than one is made.

    `result` is the roll so far, and `results` has every blow of it. `roster` gives fighters to pick
    from: a list of them, or a widget whose `value` is one.
    """

    asks = (Attack, MultipleAttacks)

    def __init__(
        self, value: AnyAttack | None = None, roster: object = None, **options: Any
    ) -> None:
        self.results: tuple[AttackResult, ...] = ()
        # Lowering the number of attacks sets foes and splits aside, and raising it restores them.
        self._foes_aside: list[OtherFoe] = []
        self._splits: dict[int, MultipleAttacks] = {}
        super().__init__(value, roster, **options)
        self._play = AttackPlay(self.value, self._others(), practice=True, on_change=self._stepped)

    @property
    def _first(self) -> Attack:
        return self.value if isinstance(self.value, Attack) else self.value.attack

    def changed(self) -> None:
        if self.is_correcting:
            self._play.correct(self.value, self._others())
        else:
            self._foes_aside, self._splits = [], {}
            self._play.restart(self.value, self._others())
        self._stepped()

    def _roster_changed(self, change: Any) -> None:
        self._play.correct(self.value, self._others())
        self._stepped()
        super()._roster_changed(change)

    def _others(self) -> list[Attack]:
        """Return an attack on each fighter of the roster whom a second blow might pick."""
        first = self._first
        named = {first.attacker.name, first.defender.name}
        foes = [each for each in fighters_in(self.roster) if each.name not in named]
        return [first.against(foe) for foe in foes[:MOST_IN_REACH]]

    def _stepped(self) -> None:
        self.results = results = self._play.exchange.results
        if not results:
            self.result = None
        else:
            is_one = isinstance(self.value, Attack)
            self.result = results[0] if is_one else MultipleResult(results=results)

    def rolling(self) -> Content:
        return Embed(self._play)

    def _count(self, attacks: int) -> None:
        foes = self._foes_aside
        if isinstance(before := self.value, MultipleAttacks):
            self._splits[before.attacks], foes = before, [*_other_foes(before), *foes]
        wanted: AnyAttack = self._first
        if attacks > 1:
            wanted = MultipleAttacks(
                attack=self._first, attacks=attacks, **_facing(foes[: attacks - 1])
            )
            for name in ("targets", "shares") if attacks in self._splits else ():
                with suppress(InputError):  # the foes or the pool have changed since
                    wanted = wanted.replace(**{name: self._splits[attacks].at(name)})
        self.ask(wanted)
        self._foes_aside = foes[attacks - 1 :]

    def levers(self) -> dict[str, str]:
        inside = "" if isinstance(self.value, Attack) else "attack."
        return {
            f"{inside}attacker.attack_bonus": "Attacker's AB",
            f"{inside}defender.defense": "Foe's DEF",
        }

    def form(self) -> Blocks:
        value, first = self.value, self._first
        several = value if isinstance(value, MultipleAttacks) else None
        most = first.own.most_attacks
        count = Number(
            "Attacks",
            several.attacks if several else 1,
            self._count,
            ATTACKS,
            disabled=self._why_only_one(),
            hint=f"At most {most}" + (f". They share {several.pool} AB" if several else ""),
        )
        splitting = [Row(count), several and self._splitting(several)]
        on = [str(several.attacks)] if several else []
        more = Fold("Multiple attacks", splitting, bool(several) and not self.is_in_play, on=on)
        fields = Fields(first, self.ask)
        if several:
            fields = fields_resetting(several, "shares", self.ask).inside("attack")
        yield attack_form(fields, self.roster, more, not several, self.is_in_play)

    def _why_only_one(self) -> str:
        try:
            if isinstance(self.value, Attack):
                MultipleAttacks(attack=self.value)
        except InputError as error:
            return error.problems[0].text
        return ""

    def _split_for(self, goal: Any) -> None:
        from novus_widgets.novus.tactics.split import best_split  # few pages ever need it

        attacks = self.value.at("attacks")
        self.ask(best_split(attacks=attacks, goal=goal, **dict(self._first)).question)

    def _splitting(self, several: MultipleAttacks) -> Blocks:
        names = {index: foe.name for index, foe in enumerate(several.foes)}
        whole = (
            "Each attack gets the whole pool" if several.attack.attacker.martial_training else ""
        )

        first = several.attack
        reacts = (
            "This cannot be worked out against a Dodge or a Block"
            if first.foe_dodges or first.foe_blocks
            else ""
        )

        def share(index: int, points: int) -> None:
            self.ask(several.with_share(index, points))

        def aim(index: int, foe: int) -> None:
            targets = [foe if at == index else old for at, old in enumerate(several.aimed_at)]
            fields_resetting(several, "shares", self.ask).edit({"targets": targets})

        foes = _other_foes(several)

        def face(others: Sequence[OtherFoe]) -> None:
            self.ask(several.replace(**_facing(others), shares=(), targets=()))

        def put_in(index: int, conditions: Conditions) -> None:
            changed = [*foes[:index], (foes[index][0], conditions), *foes[index + 1 :]]
            self.ask(several.replace(**_facing(changed)))

        pool = Whole(0, several.pool)
        yield Row(
            Number(f"Share {n + 1}", points, partial(share, n), pool, disabled=whole)
            for n, points in enumerate(several.bonuses)
        )
        yield not (several.others or whole) and Row(
            Button(label, partial(self._split_for, goal), disabled=reacts)
            for goal, label in SPLITS.items()
        )
        aims = (
            Choice(f"Target {n + 1}", names, foe, partial(aim, n))
            for n, foe in enumerate(several.aimed_at)
        )
        yield bool(several.others) and About(len(several.others), Row(aims))
        for index, foe in enumerate(several.others):
            fields = Fields(several, self.ask).inside(f"others.{index}")
            rest, spot = [*foes[:index], *foes[index + 1 :]], first.called_shot
            shown = (*DEFENDER, f"{spot}_armor") if spot else DEFENDER
            form: Content = [
                fighter_form(fields, shown, self.roster, first.rules, (*TO_DEFEND, *SPOT_ARMOR)),
                condition_controls(
                    Fields(foes[index][1], partial(put_in, index)),
                    TARGET_CONDITIONS,
                    count_turns=False,
                ),
                Row(Button("Remove this foe", partial(face, rest))),
            ]
            yield Item("others", several.others, index, form, f"Foe {index + 2}", foe.name, True)
        if len(several.foes) < several.attacks:
            new = several.attack.defender.replace(
                name=next_name("Foe", [each.name for each in several.foes])
            )
            yield Row(
                Button("Add a foe", partial(face, [*foes, (new, UNHINDERED)]), despite_errors=True)
            )
