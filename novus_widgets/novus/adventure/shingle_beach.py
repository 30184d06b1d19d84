"""The second scene, with an ally: declaring, moving, a bow, spare AP and First Aid.

A fight has no map, so the story says who is how far from whom, as a GM does. The foe arrives only
once the reader has moved, shot and given First Aid, so that no dice can cut those lessons short.
"""

from novus_widgets.core.wording import capital, counted, percent, signed
from novus_widgets.novus.adventure.game import AskChoice, Playthrough, StoryOption, Telling
from novus_widgets.novus.adventure.plans import (
    ALLY,
    FOE,
    HERO,
    Plan,
    Planned,
    action,
    cost,
    declared,
    in_words,
    plain_plan,
    what_fits,
    why_not,
)
from novus_widgets.novus.adventure.rounds import StoryFight
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.commands import Hurt, Overrule
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.first_aid import aid_check, aid_needed, aid_step
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rolls.roll_result import RollResult

ARCHER = Fighter(
    name="Isla", side="party", hits=36, attack_bonus=11, defense=17, base_damage=8, armor=4,
    initiative=3, strength_bonus=1, ranks=8, weapon_kind="bow", constitution=12,
    dexterity_bonus=3, strength_save=6, dexterity_save=8, constitution_save=5,
    skills={"First Aid": 8},
)  # fmt: skip
WRECKER = Fighter(
    name="Mags", side="wreckers", hits=28, attack_bonus=9, defense=16, base_damage=8, armor=4,
    initiative=2, strength_bonus=1, ranks=6, weapon_kind="slashing", constitution=13,
    dexterity_bonus=1, strength_save=6, dexterity_save=6, constitution_save=6,
)  # fmt: skip
WATCHMAN = Fighter(
    name="Tam", side="party", hits=38, attack_bonus=9, defense=17, base_damage=9, armor=4,
    initiative=1, strength_bonus=2, ranks=6, weapon_kind="slashing", constitution=13,
    dexterity_bonus=0, strength_save=7, dexterity_save=5, constitution_save=6,
)  # fmt: skip
TAMS_WOUND, TAMS_BLEEDING = 12, 1
MOVES_TO_TAM = 2  # which is one Run
ROUNDS_TO_ARRIVE = 2
ROUNDS_OF_MELEE = 2  # then the story steps in, to keep the scene short
MOST_MOVES = 10  # of the foe's in a round, however cheap house rules make them
MOVE, RUN, DODGE, LOAD, SET_INITIATIVE = map(
    action, ("move", "run", "dodge", "load-bow", "set-initiative")
)
SHOOT = action("missile-attack")._replace(foe=FOE)
NOTHING = "nothing"


def shingle_beach(game: Playthrough) -> Telling[None]:
    game.tell("heading", "The Shingle Beach")
    setup = Fight.start([ARCHER, WRECKER, WATCHMAN], game.rules)
    setup.do(Hurt(who=ALLY, hits=TAMS_WOUND))
    setup.do(Overrule(who=ALLY, changes={"bleeding": TAMS_BLEEDING}))
    game.tell(
        "story",
        "It is dawn below the lighthouse. In this scene you are Isla, an archer of the harbor "
        "watch, and your bow is loaded. Your friend Tam has gashed his side on the rocks. Far down "
        "the beach, Mags the wrecker draws her cutlass and starts toward you.",
    )
    game.teach("roll", "margin", "hits", "bleeding")
    bleeds = counted(TAMS_BLEEDING, "hit")
    game.tell("story", f"Tam has lost {TAMS_WOUND} hits, and is bleeding for {bleeds} a round.")
    yield from _BeachFight(game, setup.scene).play()


class _BeachFight(StoryFight):
    def __init__(self, game: Playthrough, scene: Scene) -> None:
        super().__init__(game, scene)
        self._moves_to_tam, self._rounds_to_arrive = MOVES_TO_TAM, ROUNDS_TO_ARRIVE
        self._arrived_in: int | None = None  # the round in which the foe came within reach

    @property
    def _has_shot(self) -> bool:
        return any(who == HERO and each.foe for who, each in self.done)

    @property
    def _has_given_aid(self) -> bool:
        return any(each.patient for _, each in self.done)

    @property
    def _rounds_of_melee(self) -> int:
        """How many rounds have begun with the foe within reach."""
        return 0 if self._arrived_in is None else self.scene.round - self._arrived_in

    def is_over(self) -> bool:
        scene = self.scene
        if scene.up is not None:  # a round is played out, since First Aid may be still to come
            return False
        if not scene[HERO].fighting or self._rounds_of_melee > ROUNDS_OF_MELEE:
            return True
        return not scene[FOE].fighting and (self._has_given_aid or not aid_needed(scene[ALLY]))

    def ending(self) -> str:
        scene = self.scene
        if scene[FOE].fighting:
            fight = "The rest of the watch rows around the point, and Mags gives herself up."
        else:
            fight = "Mags lies on the shingle, and the fight is won."
        fight += {
            "fighting": "",
            "helpless": " You wake up in the surgeon's house.",
            "dead": " You do not live to see it.",
        }[scene[HERO].health]
        tam = scene[ALLY]
        if tam.health == "dead":
            return f"{fight} For Tam, help comes too late."
        if not tam.fighting:
            return f"{fight} Tam is carried to the surgeon."
        if tam.bleeding:
            return f"{fight} Tam is still bleeding, and goes straight to the surgeon."
        return f"{fight} Thanks to your bandage, Tam can walk home."

    def plan_of(self, who: int) -> Plan:
        scene = self.scene
        if self._rounds_of_melee < 1 or not scene[FOE].fighting:
            return what_fits(scene, FOE, (MOVE,) * MOST_MOVES) if who == FOE else ()
        if who == ALLY:
            return plain_plan(scene, ALLY, FOE)
        turns_to_tam = self._rounds_of_melee > 1 and scene[ALLY].fighting
        return plain_plan(scene, FOE, ALLY if turns_to_tam else HERO)

    def words_for(self, who: int, plan: Plan) -> str:
        if who == FOE and plan and all(each == MOVE for each in plan):
            self.game.teach("move")
            return f"come toward you, using {counted(len(plan), 'Move')}"
        return super().words_for(who, plan)

    def after(self, who: int, actions: Plan, roll: RollResult | None = None) -> None:
        first, told = actions[0], ""
        if who == FOE and first == MOVE:
            self._rounds_to_arrive -= 1
            # The reader's turn may be still to come, but then First Aid is declared.
            plan = self.scene[HERO].declared or ()
            is_aid_done = self._has_given_aid or any(each.step.own for each in plan)
            if self._rounds_to_arrive <= 0 and self._has_shot and is_aid_done:
                self._arrived_in = self.scene.round
                told = "She reaches you and Tam, and can attack in the next round."
            else:
                told = "She is closer, but still out of a sword's reach."
        elif first in (MOVE, RUN):
            self._moves_to_tam -= MOVES_TO_TAM if first == RUN else len(actions)
            told = "You are halfway to Tam." if self._moves_to_tam else "You are at Tam's side."
        elif first == SET_INITIATIVE:
            told = f"In the next round, your initiative dice count as {self._set_count}."
        elif roll:
            told = _how_the_aid_went(roll, self.scene)
        if told:
            self.game.tell("story", told)

    @property
    def _set_count(self) -> int:
        return self.book.round.set_initiative

    # The reader's plan

    def readers_plan(self) -> Telling[Plan]:
        scene = self.scene
        plans = {key: what_fits(scene, HERO, plan) for key, plan in self._main_plans().items()}
        plans = {key: plan for key, plan in plans.items() if plan}
        if not plans:
            self.game.tell("story", f"With {scene[HERO].ap} AP left, you can only wait.")
            return ()
        options = {
            key: StoryOption(capital(in_words(scene, plan)), self._hint(plan))
            for key, plan in plans.items()
        }
        plan = plans[(yield AskChoice("What do you declare?", options))]
        while scene[FOE].fighting and (more := (yield from self._use_for_spare_ap(plan))):
            plan = (*plan, more)
        return plan

    def _main_plans(self) -> dict[str, Plan]:
        """Return what the reader may set out to do in this round, and explain its rules."""
        game, scene = self.game, self.scene
        shot = plain_plan(scene, HERO, FOE) if scene[FOE].fighting else ()
        if self._moves_to_tam:
            game.teach("move", "bow")
            away = counted(self._moves_to_tam, "Move")
            game.tell("story", f"Tam is {away} away. Mags is within range of your bow.")
            walk = {"walk": (*(MOVE,) * self._moves_to_tam, *shot)}
            return walk | ({"run": (RUN, *shot)} if self._moves_to_tam == MOVES_TO_TAM else {})
        plans: dict[str, Plan] = {}
        if needed := aid_needed(scene[ALLY]):
            game.teach("gm", "first aid", *(["stabilize"] if "stabilize" in needed else []))
            step = aid_step(self.book.round.complex_least)
            plans["aid"] = (Planned(step, patient=ALLY, aid=needed[-1]),)
        if self._has_given_aid and not self._has_shot and shot:
            return {"shoot": shot}  # house rules left no room for it in the first round
        if self._has_given_aid or not plans:
            plans["shoot"] = shot
            if self._rounds_of_melee and scene[FOE].fighting:
                plans["dodge"] = (DODGE,)
        return plans

    def _hint(self, plan: Plan) -> str:
        """Return a plan's cost, and the chance of each of its rolls."""
        # A Run hinders the round's other rolls from the moment that it is declared.
        scene = self.scene.with_fighter(self.scene[HERO].replace(declared=declared(plan)))
        hints = [f"{cost(scene, plan)} AP."]
        for each in plan:
            if each.foe:
                hints.append(f"{percent(attack_on(scene, HERO, FOE, each.aim).chance)} to hit.")
            elif each.patient:
                check = aid_check(scene, HERO, ALLY, each.aid, cost(scene, (each,)))
                hints.append(
                    f"You add {signed(check.total_bonus)} against TN {check.target}: "
                    f"{percent(check.chance)} to succeed."
                )
            elif each == DODGE:
                hints.append("A Dodge can make you harder to hit.")
            elif each == SET_INITIATIVE:
                hints.append(f"Next round, your initiative dice count as {self._set_count}.")
        return " ".join(hints)

    def _use_for_spare_ap(self, plan: Plan) -> Telling[Planned | None]:
        """Ask for one more action, if any fits. Return None once the plan is complete."""
        scene, hero = self.scene, self.scene[HERO]
        spare, validator = hero.ap - cost(scene, plan), scene.validator(HERO)
        for each in plan:
            validator = validator.after(each.step)
        uses = {"load": LOAD} if validator.conditions.unloaded and not hero.disarmed else {}
        if not (hero.disarmed or validator.conditions.unloaded):
            uses["shoot"] = SHOOT
        if self._rounds_of_melee:
            uses["dodge"] = DODGE
        uses["set-initiative"] = SET_INITIATIVE
        uses = {key: each for key, each in uses.items() if each not in plan}
        self.game.teach("spare ap")
        if spare < 0 or all(why_not(scene, HERO, (*plan, each)) for each in uses.values()):
            return None
        options = {}
        for key, each in uses.items():
            refusal, price = why_not(scene, HERO, (*plan, each)), cost(scene, (each,))
            if refusal and price > spare:
                refusal = f"That takes {price} AP, and you have {spare or 'none'} to spare."
            label = capital(in_words(scene, [each]))
            options[key] = StoryOption(label, self._hint((each,)), refusal)
        options[NOTHING] = StoryOption("Nothing more")
        question = f"That plan leaves you {spare} AP to spare. What else do you declare?"
        return uses.get((yield AskChoice(question, options)))


def _how_the_aid_went(roll: RollResult, scene: Scene) -> str:
    if not roll.success:
        told = "The bandage slips, and does no good."
    elif scene[ALLY].fighting:
        told = "The bandage holds, and Tam stops bleeding."
    else:
        told = "Tam is stabilized."
    if roll.boon_points:
        return f"{told} For your boon, you learn something: Tam saw that Mags came alone."
    if roll.snag_points:
        return f"{told} For your snag, Tam's yell is heard all along the beach."
    return told
