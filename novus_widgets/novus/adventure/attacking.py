"""Plays one attack of the adventure, with the boons or snags that it earns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.core.wording import counted, listed, signed
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice, NeedsDie, TypedDice
from novus_widgets.novus.adventure.game import AskChoice, AskRoll, Playthrough, StoryOption, Telling
from novus_widgets.novus.adventure.plans import FOE, HERO, called, does, hits_left
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import Played, PlayedMove, make, points_to_spend
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.blows import exchange_for
from novus_widgets.novus.encounter.commands import MakeAttack
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.boon_choice import BoonChoice, BoonOption

# A newcomer is offered a few, the most expensive first.
OFFERED = (
    "mortal-blow", "dire-blow", "severe-blow", "stunning-blow", "strong-attack", "daze-foe",
    "knock-prone", "bleeder", "hurt-yourself", "pulled-muscle", "butterfingers",
)  # fmt: skip
MOST_OFFERED = 4
NO_MORE = "no-more"
BOON_MENU = "boon menu"  # as a subject of the story


def with_dice(play: Callable[[Dice], Any], dice: Dice) -> tuple[Any, list[ThrownDie]]:
    """Return the result of a roll, and the dice that it used."""
    table = ReplayedDice(more=dice)
    return play(table), table.used


def offered(choice: BoonChoice) -> list[BoonOption]:
    """Return the few boons or snags that the story offers for the points that are left."""
    open_to = {each.id: each for each in choice.options if not (each.refusal or each.times)}
    if choice.attack and not choice.attack.own.handling.melee:
        open_to.pop("knock-prone", None)  # it helps only melee attacks
    return [open_to[id] for id in OFFERED if id in open_to][:MOST_OFFERED]


class StoryAttack:
    """One attack, which asks for each of its rolls and choices and explains them."""

    def __init__(self, game: Playthrough, scene: Scene, command: MakeAttack) -> None:
        self._game, self._scene, self._command = game, scene, command
        self._who, self._foe = command.who, command.foe
        self._exchange: Exchange = exchange_for(scene, self._who, self._foe, command.aim)
        self._attack: Attack = self._exchange.next_attack
        self._moves: list[PlayedMove] = []

    def play(self) -> Telling[tuple[MakeAttack, list[ThrownDie]]]:
        """Play the attack. Return the command that carries it out, and the dice that it needs."""
        game = self._game
        game.teach("damage")
        if self._who == HERO:
            yield from self._move(PlayedMove(step="roll"), "Roll your attack")
            game.show("Your attack", self._exchange.results[0])
        else:
            title = f"{self._scene[self._who].name}'s attack"
            blow, dice = yield AskRoll(f"Roll {title}", partial(with_dice, self._attack.play))
            game.show(title, blow, is_foes=self._who == FOE)
            self._tell_boons(blow)
            if not blow.snag_points or game.version == 1:
                if blow.snag_points:
                    game.teach("gm")
                    game.tell("story", "The GM lets the snag pass this time.")
                return self._command, dice
            move = PlayedMove(step="roll", dice=dice)
            self._exchange, self._moves = make(self._exchange, move, ReplayedDice(dice)), [move]
        while (step := self._exchange.step) != "done":
            if step in ("boons", "snags"):
                yield from self._spend()
            else:  # house rules can give an offered boon a further blow, which is passed up
                yield from self._move(PlayedMove(step=step), "")
        return self._command.replace(played=Played(moves=tuple(self._moves))), []

    def _move(self, move: PlayedMove, label: str, why: str = "") -> Telling[None]:
        """Make a move. If it needs dice, say `why` and ask for them."""
        play = partial(with_dice, partial(make, self._exchange, move))
        try:
            self._exchange, dice = play(TypedDice([]))
        except NeedsDie:
            if why:
                self._game.tell("story", why)
            self._exchange, dice = yield AskRoll(label, play)
        self._moves.append(move.replace(dice=dice))

    def _tell_boons(self, blow: AttackResult) -> None:
        """Say what someone other than the reader bought."""
        for boon in blow.boons:
            spends = f"{does(self._scene, self._who, 'spend')} {counted(boon.cost, 'Boon Point')}"
            self._game.tell(
                "story", f"{spends} on {boon.title}: “{boon.describe(self._game.book)}”"
            )

    def _spend(self) -> Telling[None]:
        game, exchange = self._game, self._exchange
        choice = yield from self._choose(BoonChoice.after(exchange.cause.result))
        move = PlayedMove(
            step=exchange.step, points=points_to_spend(exchange), bought=choice.bought
        )
        yield from self._move(move, *self._reason_for_dice(choice))
        blow = self._exchange.results[0]
        if blow.success:
            game.tell("damage", blow)
        self._tell_own_damage(blow)
        for effect in blow.effects:
            if effect.save:
                game.show_save(self._save_title(effect.save.name), effect.save, is_foes=True)

    def _tell_own_damage(self, blow: AttackResult) -> None:
        """Say how the attacker's snags hurt them."""
        attacker = self._scene[self._who]
        hurts, left = (each for each in blow.effects if each.effect == "hurt"), attacker.hits
        for effect, die in zip(hurts, self._moves[-1].dice, strict=False):
            left -= effect.amount
            self._game.tell(
                "story",
                f"The die shows {die.face}. After AR {attacker.sheet.armor}, that is "
                f"{effect.amount or 'no'} damage. {hits_left(self._scene, self._who, left)}",
            )

    def _choose(self, choice: BoonChoice) -> Telling[BoonChoice]:
        """Have the reader spend their own points. The GM takes the first snag on offer."""
        game = self._game
        while rows := offered(choice):
            if self._who != HERO:
                game.teach("gm")
                name, row = self._scene[self._who].name, rows[0]
                game.tell("story", f"For {name}'s snag, the GM picks {row.name}: “{row.text}”")
                choice = choice.plus(row.id)
                continue
            options = {
                row.id: StoryOption(f"{row.name} · {counted(row.cost, 'point')}", row.text)
                for row in rows
            }
            if choice.table == "combat":
                game.is_first(BOON_MENU)
            if any(id in choice.saves for id in options):
                game.teach("save")
            if choice.bought and choice.table == "combat":
                options[NO_MORE] = StoryOption("Nothing more", "Points that you keep are lost.")
            left = counted(choice.points_left, choice.currency)
            if (id := (yield AskChoice(f"You have {left}. What will it be?", options))) == NO_MORE:
                return choice
            choice = choice.plus(id)
        if choice.points_left:
            left = counted(choice.points_left, choice.currency)
            game.tell("story", f"This story offers nothing more, which leaves {left} unspent.")
        return choice

    def _save_title(self, save: str) -> str:
        return f"{called(self._scene, self._foe)}'s {save}"

    def _reason_for_dice(self, choice: BoonChoice) -> tuple[str, str]:
        """Return the label of the roll that a purchase may need, and the sentence before it."""
        book = self._game.book
        for id in choice.bought:
            if save := choice.saves.get(id):
                usual, earned = book.rolls.save_tn, counted(choice.points, "Boon Point")
                return f"Roll {self._save_title(save.name)}", (
                    f"{self._scene[self._foe].name} can resist {book.boons[id].title} with a "
                    f"{save.name} at {signed(save.bonus)}. The TN is {save.tn}: the usual {usual}, "
                    f"plus {save.tn - usual} for the {earned} that you earned."
                )
        rows = book.boons if choice.table == "combat" else book.snags
        rolled = [rows[id].title for id in choice.bought if rows[id].effect in ("die", "hurt")]
        return f"Roll the damage of {listed(rolled)}", ""
