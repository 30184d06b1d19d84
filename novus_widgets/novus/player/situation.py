"""What a player's character is in the middle of: their wounds, the TNs, a foe, an attack."""

from typing import Annotated, Self

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Name
from novus_widgets.core.modifiers import Modifier, Modifiers
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import play_again
from novus_widgets.novus.check import TN
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.foe import EXAMPLE, Foe
from novus_widgets.novus.player.standing import Playing, Standing
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.ruleset.house_rows import Modified
from novus_widgets.novus.ruleset.rules import Rules, rulebook


def switches(what: Modified) -> str:
    """The field of a situation that has the named modifiers for this."""
    return f"on_{what.replace('-', '_')}"


class Swing(Value):
    """One attack, with both fighters as they stood before it."""

    weapon: Name
    attacker: Fighter
    conditions: Conditions
    spot: CalledShot | None
    foe: Foe
    modifiers: Modifiers
    defense_modifiers: Modifiers
    rules: Rules
    played: Played = Played()
    sets_foe: Flag = True  # until the player says anew how the foe stands
    unaffected: Standing | None = None  # its maker, before its own boons or snags took hold

    @property
    def attack(self) -> Attack:
        same = ("attacker", "conditions", "modifiers", "defense_modifiers", "rules")
        own = {name: self.at(name) for name in same}
        return Attack(**own, **self.foe.as_target(self.spot))  # type: ignore[arg-type]

    @property
    def is_judged(self) -> bool:
        """Without the foe's DEF there is only a total to call out."""
        return self.foe.defense is not None

    @property
    def roll(self) -> RollResult | None:
        """The attack roll alone."""
        dice, attack = [die for move in self.played.moves[:1] for die in move.dice], self.attack
        try:
            return play_again(lambda table: attack.thrown(table, 0), dice)[0]
        except InputError:
            return None


class Situation(Value):
    """A TN left at None is the rules' usual one."""

    skill_tn: Annotated[int, TN] | None = None
    save_tn: Annotated[int, TN] | None = None
    modifier: Bonus = Field(default=0, title="Modifier on every roll")
    foe: Foe | None = None
    swing: Swing | None = None
    standing: Standing = Standing()
    # The house rules' named modifiers that are switched on.
    on_skill: Modifiers = ()
    on_save: Modifiers = ()
    on_attack: Modifiers = ()
    on_dodge_block: Modifiers = ()
    on_defense: Modifiers = ()  # the foe's

    def modifiers(self, what: Modified, rules: Rules) -> Modifiers:
        """One that these rules do not offer has no switch on the page, and so does not count."""
        offered = rulebook(rules).modifiers_for(what)
        named = tuple(each for each in self.at(switches(what)) if each in offered)
        applies = self.modifier and what != "defense"
        return (*named, Modifier(value=self.modifier)) if applies else named

    def foe_of(self, character: Character) -> Foe:
        """A character with no DEF of their own opens on the first release's foe and odds."""
        return self.foe or (EXAMPLE if character.defense is None else Foe())

    def playing(self, character: Character) -> Playing:
        return Playing(character, self.standing)

    def with_standing(self, standing: Standing) -> Self:
        """Once this builds on what the last attack did to its maker, that attack is settled."""
        is_settled = self.swing and self.swing.unaffected
        return self.replace(standing=standing, swing=None if is_settled else self.swing)

    def swing_with(self, playing: Playing, armed: Fighter, spot: CalledShot | None) -> Swing:
        character = playing.character
        return Swing(
            weapon=armed.name,
            attacker=character.fighter(armed),
            conditions=playing.conditions,
            spot=spot,
            foe=self.foe_of(character),
            modifiers=self.modifiers("attack", character.rules),
            defense_modifiers=self.modifiers("defense", character.rules),
            rules=character.rules,
        )

    def after(self, swing: Swing, exchange: Exchange, character: Character) -> Self:
        """Both fighters as the attack leaves them. Until it is done, it has done nothing."""
        blows = exchange.blows if swing.is_judged and exchange.step == "done" else ()
        foe = swing.foe if swing.sets_foe else self.foe_of(character)
        for blow in blows:
            if swing.sets_foe and blow.foe == 0:
                foe = foe.after(blow.result)
        own = [each for blow in blows for each in blow.result.effects if each.kind.on == "self"]
        before = swing.unaffected or self.playing(character).standing
        swing = swing.replace(unaffected=before if own else None)
        standing = Playing(character, before).after_effects(own)
        return self.replace(standing=standing, swing=swing, foe=foe)
