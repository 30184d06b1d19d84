"""Puts a fight's events into words, leaving out any field that the viewer may not see."""

from collections.abc import Iterable, Mapping

from novus_widgets.core.modifiers import terms_text, total
from novus_widgets.core.wording import counted, label, listed, plain, signed
from novus_widgets.fight.events import Event, LeftTheParty, PartyUpdated, Renamed
from novus_widgets.fight.scene import side_name
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES, Boost, Wound
from novus_widgets.novus.combat.effects import Effect
from novus_widgets.novus.encounter import events as ev
from novus_widgets.novus.encounter.scene import Combatant, Mark
from novus_widgets.novus.fighter import Fighter
from novus_widgets.views.novus.conditions import adjective, mark_text
from novus_widgets.views.novus.roll_text import dice_text, roll_text

Names = Mapping[int, str]

MOST_NAMED = 12
_HEALTH = {"fighting": "is back in the fight", "helpless": "is helpless", "dead": "dies"}
_VISIBILITY = {
    "hidden": "{} is hidden from the players.",
    "seen": "The players see {}, but not its numbers.",
    "revealed": "The players see {}, with its numbers.",
}
_BLOWS = {
    "share": "one of multiple attacks",
    "dual": "the same blow",
    "astray": "a stray attack",
    "second": "a second attack",
}


def event_lines(events: Iterable[Event], names: Names) -> list[str]:
    """Return a line of text for each event that needs one."""
    return [line for event in events if (line := event_text(event, names))]


def event_text(event: Event, names: Names) -> str:
    """Return an event in a sentence or two, or "" if the next event says it all."""

    def name(who: int) -> str:
        return names.get(who, "Someone")

    who = name(getattr(event, "who", -1))
    match event:
        case ev.LoggedText():
            return event.text
        case ev.Joined(fighters=ids):
            many = len(ids) > MOST_NAMED
            named = counted(len(ids), "fighter") if many else listed([name(id) for id in ids])
            return f"{named} {'joins' if len(ids) == 1 else 'join'} the fight."
        case ev.JoinedWounded():
            return f"{who} starts with {event.hits} of {counted(event.full_hits, 'hit')}."
        case ev.Left():
            return f"{who} leaves the fight."
        case ev.RulesChanged():
            return f"The rules are now: {event.title}."
        case ev.TargetsChanged():
            return f"Targets of plain turns and forecasts: {TARGETS[event.targets].lower()}."
        case ev.RoundRenumbered():
            return f"The GM changes the round's number: {event.before} → {event.after}."
        case ev.Overruled():
            return f"The GM overrules {who}. {'; '.join(map(_change, event.changes))}."
        case ev.VisibilitySet():
            return _VISIBILITY[event.visibility].format(who)
        case ev.NothingChanged():
            return f"That changes nothing for {who}."

        case ev.FightEnded():
            return "The fight is over."
        case ev.Rested():
            return f"{who} rests for {counted(event.nights, 'night')}. {event.assumption}".strip()
        case Renamed():
            return f"{event.before} is now {event.after}."
        case LeftTheParty():
            return f"{who} has left the party."
        case PartyUpdated():
            return "The party brings its present hits and wounds into this fight."

        case ev.DamageTaken():
            return _damage(event, who)
        case ev.Healed() if event.hits is None:
            return f"{who} is healed."
        case ev.Healed(hits=int(hits)):
            return f"{who} heals {counted(hits, 'hit')}, and now has {event.hits_left}."
        case ev.HealthChanged():
            return f"{who} {_HEALTH[event.health]}."
        case ev.SpotWounded(total_damage=damage):
            taken = "is wounded" if damage is None else f"has taken {damage} damage in all"
            return f"The {event.spot} {taken}{', and is useless' * event.is_useless}."
        case ev.ConditionSet():
            return f"{who} is {adjective(event.condition)}{_lasting(event.turns, 'turn')}."
        case ev.ConditionEnded():
            return f"{who} is no longer {adjective(event.condition)}."
        case ev.MarkSet():
            return f"{who} is {event.name}{_lasting(event.rounds, 'round')}."
        case ev.MarkEnded():
            return f"{who} {'is no longer' if event.was_set else 'was not'} {event.name}."

        case ev.SurpriseRolled():
            return _surprise(event)
        case ev.InitiativeRequested():
            return "The GM asks for initiative."
        case ev.RoundStarted():
            return f"Round {event.round}: initiative."
        case ev.InitiativeRolled():
            return _initiative(event, who)
        case ev.Declared(actions=()):
            return f"{who} withdraws the declaration."
        case ev.Declared():
            return f"{who} declares: {plan_text(event.actions, names)}."
        case ev.Canceled(foe=foe):
            what = "the declared action" if foe is None else f"a melee attack on {name(foe)},"
            return f"{who} cancels {what} and acts now."
        case ev.LongActionDropped(ap_back=ap):
            back = f", and gets {ap} AP back" if ap else ""
            return f"{who} gives up last round's action{back}."
        case ev.Held():
            until = "" if event.until is None else f" until initiative {event.until}"
            return f"{who} holds{until}{_cost(event.cost)}."
        case ev.HoldEnded():
            return f"{who} stops holding."
        case ev.AttacksPostponed():
            verb = "attacks" if event.are_declared else "can attack"
            return f"{who} {verb} again at the end of the round."
        case ev.TurnEnded():
            return f"{who}'s turn ends" + (", by the GM's ruling." if event.by_ruling else ".")
        case ev.TurnSkipped():
            return f"{who} is {adjective(event.condition)} and cannot act."
        case ev.GroupActed():
            others = listed([name(id) for id in event.others])
            return f"By the GM's ruling, {others} will act together with {who}."
        case ev.RoundEnded():
            return f"Round {event.round} ends."

        case ev.ActionTaken():
            return _action(event, who)
        case ev.RollsRequested(fighters=ids):
            return f"The GM asks {listed([name(id) for id in ids])} to roll {event.skill}."
        case ev.RequestClosed():
            return f"The GM is done with the {event.skill} rolls."
        case ev.CheckRolled():
            earned = {"Boon Point": event.boon_points, "Snag Point": event.snag_points}
            extra = "".join(f", with {counted(n, unit)}" for unit, n in earned.items() if n)
            result = "A success" if event.success else "A failure"
            return f"{who} rolls {event.skill}{_roll(event.roll, event.tn)}. {result}{extra}."
        case ev.DodgeRolled(defense_bonus=bonus):
            gain = "It succeeds" if bonus is None else f"+{bonus} DEF this round"
            rolled = f"{who} dodges{_cost(event.cost)}{_roll(event.roll, event.tn)}."
            return f"{rolled} {gain if event.success else 'It fails'}. {event.assumption}".strip()
        case ev.FirstAidRolled():
            patient = name(event.patient)
            done = {"stabilize": f"{patient} is stabilized.", "bleeding": "The bleeding stops."}
            more = counted(event.added, "more hit") if event.added else "more hits"
            done["rest"] = f"The next rest heals {more}."
            rolled = f"{_cost(event.cost)}{_roll(event.roll, event.tn)}"
            result = done[event.aid] if event.success else "It fails."
            return f"{who} gives {patient} First Aid{rolled}. {result}"
        case ev.MovedToDefense() if event.points is None:
            return f"{who} fights defensively."
        case ev.MovedToDefense():
            ruling = ", by the GM's ruling" if event.by_ruling else ""
            moved = f"{who} moves {event.points} AB to DEF this round{ruling}."
            return f"{moved} {event.assumption}".strip()

        case ev.AttacksDeclared():
            at = f", at {listed([signed(each) for each in event.shares])}" if event.shares else ""
            made = f"{counted(event.attacks, 'attack')} on {counted(event.foes, 'foe')}"
            return f"{who} will make {made}{at}{_cost(event.cost)}."
        case ev.AttacksLost(ap_back=ap):
            back = f", and gets {ap} AP back" if ap else ""
            return f"{who} loses the declared attacks{back}."
        case ev.AttackRolled():
            target = name(event.foe) + (f"'s {event.spot}" if event.spot else "")
            how = _cost(event.cost) or (f" ({_BLOWS[event.blow]})" if event.blow in _BLOWS else "")
            return f"{who} attacks {target}{how}{_roll(event.roll, event.defense, 'DEF')}."
        case ev.BlockRolled():
            return f"{who} tries a Block{_cost(event.cost)}{_roll(event.roll, event.tn)}."
        case ev.AttackMissed(snag_points=points):
            snags = f", with {counted(points, 'Snag Point')}" if points else ""
            return "Blocked." if event.is_blocked else f"A miss{snags}."
        case ev.EffectResolved():
            return _effect(event, who)
        case ev.AttackTakenBack():
            return f"{who}'s attack is taken back."
        case ev.NoAttackMade():
            return f"{who} makes no attack."
    raise NotImplementedError(f"{type(event).__name__} has no words.")


def plan_text(actions: Iterable[ev.TitledAction], names: Names) -> str:
    """Return a declaration in words, such as "Move, Melee attack on Orc"."""

    def targets(action: ev.TitledAction) -> str:
        foes = [names.get(id, "someone") for id in action.foes]
        return f" on {listed(foes)}" if foes else ""

    return ", ".join(action.title + targets(action) for action in actions)


def _cost(cost: ev.Cost | None) -> str:
    if cost is None:
        return ""
    later = f", {cost.next_round} of them next round" if cost.next_round else ""
    return " (the GM's ruling, for no AP)" if cost.is_free else f" ({cost.ap} AP{later})"


def _roll(roll: ev.Roll | None, tn: int | None, against: str = "TN") -> str:
    return "" if roll is None else f": {roll_text(roll, tn, against)}"


def _lasting(length: int | None, unit: str) -> str:
    return f" for {counted(length, unit)}" if length else ""


def _damage(event: ev.DamageTaken, who: str) -> str:
    hits = event.hits_left
    left = None if hits is None else f"{hits} left" if hits >= 0 else f"down to {plain(hits)} hits"
    if event.cause != "attack":
        is_bleeding = event.cause == "bleeding"
        lost = counted(event.damage, "hit")
        what = f"bleeds for {lost}" if is_bleeding else f"takes {event.damage} damage"
        return f"{who} {what}: {left}." if left else f"{who} {what}."
    boons = f", with {listed(list(event.boons))}" if event.boons else ""
    thrown = f" (die {', '.join(map(str, event.damage_dice))})" if event.damage_dice else ""
    stopped = " Armor stops it all." if event.stopped_by_armor else ""
    dealt = f"A hit for {event.damage} damage{boons}{thrown}.{stopped}"
    return dealt if hits is None else f"{dealt} {who} {'has' if hits >= 0 else 'is'} {left}."


def _surprise(event: ev.SurpriseRolled) -> str:
    text = f"{side_name(event.side)}: {'surprised' if event.is_surprised else 'not surprised'}."
    if event.is_in_ambush:
        text += " They lie in ambush."
    if event.roll:
        text += f" Perception {roll_text(event.roll, event.tn)}."
    if event.is_bonus_assumed:
        text += " Their sheets have no Perception, so +0 is assumed."
    return text


def _initiative(event: ev.InitiativeRolled, who: str) -> str:
    added = "".join(f", {name.lower()} {signed(value)}" for name, value in event.terms if value)
    sources = {"dice": event.dice and dice_text(event.dice), "earlier": "rolled earlier"}
    how = sources.get(event.source, event.source)
    text = f"{who}: {plain(event.count)}" + (f" ({how}{added})." if how else ".")
    if event.tie_breaks:
        bonus = total(event.terms)
        rolls = [f"{plain(t.total + bonus)} ({dice_text(t)}{added})" for t in event.tie_breaks]
        # The event of a count that was known beforehand does not hold the modifier.
        more = "" if event.source in ("dice", "set") else ", before any modifier"
        text += f" Tie-break: {', then '.join(rolls)}{more}."
    return text + (f" {who} is surprised, and loses the round." if event.loses_round else "")


def _action(event: ev.ActionTaken, who: str) -> str:
    text = f"{who}: {event.title}{_cost(event.cost)}."
    if event.calls_for:
        text += f" It calls for a roll: {event.calls_for}."
    if event.terms:
        text += f" Modifiers on any roll for it: {terms_text(event.terms)}."
    if event.is_late:
        text += " Its modifier should also apply to this round's earlier rolls."
        text += " To apply it, undo those rolls and declare this action first."
    return text


def _effect(event: ev.EffectResolved, who: str) -> str:
    fields = {name: getattr(event, name) for name in ("effect", "amount", "text", "direction")}
    effect = Effect(boon="", **fields)
    damage = "some" if event.damage is None else event.damage
    result = {
        "happened": effect.kind.told.format(who=who, amount=damage)
        if effect.kind.hurts
        else effect.told(who),
        "resisted": "It is resisted.",
        "no weapon": f"{who} holds no weapon.",
        "no allies": f"{who} has no allies, so this has no effect.",
    }[event.result]
    save = f" {event.save}{_roll(event.roll, event.tn)}." if event.save else ""
    return result and f"{event.title}:{save} {result}"  # a further blow has its own events


def _change(change: ev.FieldChange) -> str:
    name = change.field.removeprefix("sheet.")
    owner = Wound if change.spot else Combatant if name == change.field else Fighter
    field = owner.model_fields.get(name)
    spot = f"{label(change.spot)}, " if change.spot else ""
    title = (field and field.title) or label(name)
    return f"{spot}{title}: {_field_value(change.before)} → {_field_value(change.after)}"


def _field_value(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | ():
            return "none"
        case Boost():
            return f"{signed(value.amount)} {BOOSTED_NAMES[value.on]} in round {value.round}"
        case Mark():
            return mark_text(value)
        case (str(skill), int(bonus)):
            return f"{skill} {signed(bonus)}"
        case tuple():
            return ", ".join(map(_field_value, value))[:200]
    return str(value)[:200]
