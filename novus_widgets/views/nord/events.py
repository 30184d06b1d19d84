"""The words for a Nord fight's events. A field that the viewer may not see is left out of them."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from novus_widgets.core.modifiers import Term, terms_text, total
from novus_widgets.core.wording import counted, listed, plain, signed
from novus_widgets.fight.events import Event, LeftTheParty, PartyUpdated, Renamed
from novus_widgets.fight.targets import TARGETS
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.d20 import SIDES
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.fields import option_title
from novus_widgets.nord.tables import DODGE, MANEUVERS
from novus_widgets.nord.turn_rules import roll_of
from novus_widgets.views.nord.mishap import effect_text
from novus_widgets.views.nord.parts import roll_text

Names = Mapping[int, str]

MOST_NAMED = 12
_HEALTH = {
    "able": "can act normally again",
    "staggered": "is staggered by nonlethal damage",
    "disabled": "is disabled",
    "unconscious": "is knocked out",
    "dying": "is dying",
    "stable": "is stable",
    "dead": "dies",
}
_VISIBILITY = {
    "hidden": "{} is hidden from the players.",
    "seen": "The players see {}, but not its numbers.",
    "revealed": "The players see {} and its numbers.",
}
_CAUSES = {
    "mishap": " from the mishap",
    "bleeding": " from bleeding",
    "strain": " for acting while disabled",
}
_TIMINGS = {
    "turn": "",
    "opportunity": ", as an attack of opportunity",
    "readied": ", as a readied action",
}
_MANEUVERS = {
    "bull-rush": "{who} can push {foe} back {feet} feet.",
    "drag": "{who} can drag {foe} {feet} feet.",
    "reposition": "{who} can move {foe} {feet} feet.",
    "overrun": "{who} moves through {foe}'s space.",
    "disarm": "{foe} drops an item of {who}'s choice.",
    "steal": "{who} takes an item from {foe}.",
    "sunder": "{who} deals weapon damage to an item of {foe}'s.",
    "grapple": "{who} has {foe} grappled.",
}


def event_lines(events: Iterable[Event], names: Names) -> list[str]:
    """Return a line of text for each event that needs one."""
    events, lines = list(events), []
    exact = {each.who for each in events if isinstance(each, ev.HealthChanged)}
    for kind, run in groupby(events, type):
        if kind is ev.Joined:
            joined = [names.get(e.who, "Someone") for e in run if isinstance(e, ev.Joined)]
            named = counted(len(joined), "fighter") if len(joined) > MOST_NAMED else listed(joined)
            lines.append(f"{named} {'joins' if len(joined) == 1 else 'join'} the fight.")
        else:
            told = (e for e in run if not (isinstance(e, ev.Dropped) and e.who in exact))
            lines += filter(None, (event_text(each, names) for each in told))
    return lines


def briefly(events: list[Event]) -> list[Event]:
    """Return the events without each attack's modifiers, if there are several attacks."""
    if sum(isinstance(each, ev.AttackRolled) for each in events) > 1:
        return [e.replace(terms=()) if isinstance(e, ev.AttackRolled) else e for e in events]
    return events


def event_text(event: Event, names: Names) -> str:
    """Return an event in a sentence or two, or "" if another event says it all."""
    who, foe = (names.get(getattr(event, name, -1), "Someone") for name in ("who", "foe"))
    return _ruling(event, who) or _state(event, who) or _turn(event, who) or _deed(event, who, foe)


def _ruling(event: Event, who: str) -> str:
    match event:
        case ev.Joined():
            return f"{who} joins the fight."
        case ev.Left():
            return f"{who} leaves the fight."
        case ev.OptionsChanged():
            changed = (_option(n, new) for n, new in event.after if new != event.before.at(n))
            return f"The options change. {'; '.join(changed)}."
        case ev.TargetsChanged():
            return f"Targets of plain turns and forecasts: {TARGETS[event.targets].lower()}."
        case ev.Overruled():
            changes = "; ".join(f"{title}: {old} → {new}" for title, old, new in event.changes)
            return f"The GM overrules {who}. {changes}."
        case ev.VisibilitySet():
            return _VISIBILITY[event.visibility].format(who)
        case ev.SurpriseSet():
            return f"{who} is {'' if event.surprised else 'not '}surprised."
        case ev.FightEnded():
            return "The fight is over."
        case ev.Rested():
            return f"{who} rests for {counted(event.nights, 'night')}."
        case Renamed():
            return f"{event.before} is now {event.after}."
        case LeftTheParty():
            return f"{who} has left the party."
        case PartyUpdated():
            return "The party brings its current hit points and wounds into this fight."
        case ev.RegenerationStopped(is_off=True):
            return f"{who} stops regenerating for a round."
        case ev.RegenerationStopped():
            return f"{who} regenerates again."
    return ""


def _option(name: str, value: object) -> str:
    shown = {True: "on", False: "off"}[value] if isinstance(value, bool) else value
    return f"{option_title(name)}: {shown}"


def _left(hits: int | None) -> str:
    if hits is None:
        return "."
    return f", and has {plain(hits)} hit point{'' if hits == 1 else 's'}."


def _rounds(rounds: int | None) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""


def _sum(face: int | None, terms: tuple[Term, ...]) -> str:
    """Return how a total was reached, in brackets, or "" if the viewer may not see that."""
    return f" ({', '.join(filter(None, [f'die {face}', terms_text(terms)]))})" if face else ""


def _check(face: int | None, terms: tuple[Term, ...], needs: int | None) -> str:
    if face is None or needs is None:
        return ""
    return f": {plain(face + total(terms))}{_sum(face, terms)} against {plain(needs)}"


def _state(event: Event, who: str) -> str:
    match event:
        case ev.DamageTaken(damage=None):
            # Whether a foe's protection stopped all of an attack's or a spell's damage is a secret.
            is_certain = event.cause in ("mishap", "bleeding", "other")
            return f"{who} is hurt{_CAUSES.get(event.cause, '')}." if is_certain else ""
        case ev.DamageTaken(damage=int(damage)):
            kind = " nonlethal" if event.nonlethal == damage > 0 else ""
            part = [f"{event.nonlethal} of it nonlethal"] * (0 < event.nonlethal < damage)
            notes = ", ".join([*part, *filter(None, [terms_text(event.stopped)])])
            cause = _CAUSES.get(event.cause, "") + (f" ({notes})" if notes else "")
            return f"{who} takes {damage or 'no'}{kind} damage{cause}{_left(event.hits_left)}"
        case ev.Healed(hits=None):
            return f"{who} is healed."
        case ev.Healed(hits=int(hits)):
            eased = f" and {event.nonlethal} nonlethal damage" if event.nonlethal else ""
            return f"{who} heals {counted(hits, 'hit point')}{eased}{_left(event.hits_left)}"
        case ev.FastHealed():
            return f"{who} regains {counted(event.hits, 'hit point')}{_left(event.hits_left)}"
        case ev.TemporaryGained():
            return f"{who} has {counted(event.amount, 'temporary hit point')}."
        case ev.BleedingSet(is_bleeding=True):
            return (
                f"{who} is bleeding{f' for {event.amount} damage a round' if event.amount else ''}."
            )
        case ev.BleedingSet():
            return f"{who} stops bleeding."
        case ev.HealthChanged():
            return f"{who} {_HEALTH[event.health]}."
        case ev.Dropped():
            return f"{who} {'wakes up' if event.is_up else 'goes down'}."
        case ev.ConditionSet():
            return f"{who} is {CONDITIONS[event.condition].name.lower()}{_rounds(event.rounds)}."
        case ev.ConditionEnded():
            return f"{who} is no longer {CONDITIONS[event.condition].name.lower()}."
        case ev.MarkSet(rounds=0):
            return f"{who}: {event.name} ends."
        case ev.MarkSet():
            return f"{who}: {event.name}{_rounds(event.rounds)}."
        case ev.DyingRolled(face=None):
            return f"{who} is bleeding, and so cannot become stable."
        case ev.DyingRolled(face=int(face)):
            rolled = f"{plain(face + total(event.terms))}{_sum(face, event.terms)}"
            verdict = "passes" if event.is_stable else "fails"
            return f"{who} rolls {rolled} to become stable, and {verdict}."
    return ""


def _turn(event: Event, who: str) -> str:
    match event:
        case ev.InitiativeCalled():
            return "The GM asks for initiative."
        case ev.InitiativeRolled():
            return f"{who} has initiative {plain(event.count)}{_sum(event.face, event.terms)}."
        case ev.RoundStarted():
            return f"Round {event.round} begins{', a surprise round' * event.is_surprise}."
        case ev.TurnEnded():
            return f"{who}'s turn ends."
        case ev.TurnLost():
            return f"{who} cannot act."
        case ev.TurnGiven():
            return f"{who}'s turn begins."
        case ev.Delayed():
            return f"{who} delays."
        case ev.DelayEnded():
            return f"{who} stops delaying, and now acts on initiative count {plain(event.count)}."
    return ""


def _deed(event: Event, who: str, foe: str) -> str:
    match event:
        case ev.ActionTaken():
            paid = f", with {counted(event.paid, 'action')} paid so far" if event.paid else ""
            return f"{who}: {event.step.name}{_TIMINGS[event.timing]}{paid}."
        case ev.ActionReadied(step=None):
            return f"{who} readies an action."
        case ev.ActionReadied() if event.step:
            trigger = f" Trigger: {event.trigger.rstrip('.')}." if event.trigger else ""
            return f"{who} readies an action: {event.step.name}.{trigger}"
        case ev.WeaponTaken():
            return f"{who} now holds this weapon: {event.weapon}."
        case ev.StanceTaken():
            return f"{who} takes the {event.stance} stance."
        case ev.Provoked(foe=None):
            return f"{who} provokes enemies in reach."
        case ev.Provoked():
            return f"{who} provokes {foe}."
        case ev.AttackRolled():
            return _attack(event, who, foe)
        case ev.AttacksLeft(count=int(count)):
            left = counted(count, "remaining attack")
            return f"{foe} is down. The GM can let {who} use {left} on another target."
        case ev.ManeuverWorked():
            return _MANEUVERS.get(event.maneuver, "").format(who=who, foe=foe, feet=event.feet)
        case ev.GrappleEnded():
            return f"{who} no longer grapples {foe}."
        case ev.Reacted():
            return _reaction(event, who)
        case ev.ReactionDeclined():
            return f"{who} will not dodge or parry before their next turn."
        case ev.SpellCast(is_ability=True):
            return f"{who} uses {event.name or 'a special attack'}{_TIMINGS[event.timing]}."
        case ev.SpellCast():
            spell = "a spell" if event.level is None else f"a level {event.level} spell"
            return f"{who} casts {event.name or spell}{_TIMINGS[event.timing]}."
        case ev.ConcentrationRolled():
            verdict = "keeps" if event.success else "loses"
            rolled = _check(event.face, event.terms, event.needs)
            return f"{who} casts defensively, and {verdict} the spell{rolled}."
        case ev.MagicRolled():
            return _magic(event, foe)
        case ev.SpellDamageRolled():
            return (
                f"{'A critical adds' if event.is_doubling else 'Damage'} {roll_text(event.roll)}."
            )
        case ev.MishapRolled():
            if not (mishap := event.mishap):
                return f"{who}'s spell goes wrong."
            return (
                f"{who} has a mishap, die {mishap.face}: {mishap.row.label}. {effect_text(mishap)}"
            )
        case ev.CounterspellRolled():
            return _counterspell(event, who, foe)
    return ""


def _attempt(event: ev.AttackRolled, who: str, foe: str) -> tuple[str, str, tuple[str, str]]:
    """Return what was tried, what it was rolled against, and the words for success and failure."""
    step, outcomes = event.step, ("success", "failure")
    if step.action == "escape-grapple":
        return f"{who} tries to escape from {foe}", "CMD", outcomes
    if roll_of(step) == "aid":
        return f"{who} aids {foe}", "AC", outcomes
    if step.row.maneuver:
        name = MANEUVERS[step.action].name if step.action in MANEUVERS else step.name
        return f"{who} tries a maneuver on {foe} ({name.lower()})", "CMD", outcomes
    verb = "charges" if step.action == "charge" else "attacks"
    weapon = event.weapon or ("the spell" if step.row.spell else step.variant.name)
    means = f" {weapon}" if step.variant.unarmed else f" with {weapon}" if weapon else ""
    return f"{who} {verb} {foe}{means}", "AC", ("a hit", "a miss")


def _attack(event: ev.AttackRolled, who: str, foe: str) -> str:
    attempt, defense, (made, missed) = _attempt(event, who, foe)
    against = "" if event.target is None else f" against {defense} {plain(event.target)}"
    verdict = made if event.hit else missed
    if event.critical or event.parried:
        verdict = "parried" if event.parried else "a critical hit"
    elif event.miss_roll:
        verdict += f" because of the miss chance (the d100 shows {event.miss_roll})"
    elif event.hit is None:
        verdict = f"{made} if its {defense} is {plain(event.total)} or less"
    rolled = f"{plain(event.total)}{_sum(event.face, event.terms)}{against}"
    parts = [f"{attempt}{_TIMINGS[event.timing]}: {rolled}, {verdict}."]
    is_open = event.target is None and event.face is not None and not event.critical
    if (again := event.confirmation) is not None:
        what = "fumble" if event.face == 1 else "critical"
        parts.append(f"The roll to confirm the {what} is {plain(again)}.")
        if event.face == 1 and is_open:
            parts.append("If that misses, it is a mishap.")
    if event.damage is not None:
        dice = ", ".join(
            filter(None, [*map(roll_text, event.damage_rolls), terms_text(event.damage_terms)])
        )
        is_plain = len(event.damage_rolls) == 1 and not event.damage_terms
        worked_out = f"Damage {dice}." if is_plain else f"Damage {event.damage}: {dice}."
        parts.append(worked_out if dice else f"Damage rolled: {event.damage}.")
    if event.critical_damage is not None:
        parts.append(f"If the critical is confirmed, add {plain(event.critical_damage)}.")
    if event.hit and event.terms and roll_of(event.step) == "other":
        parts.append("The sheet has no damage for this attack, so roll that yourself.")
    if event.effects:
        parts.append(f"Also: {event.effects}.")
    return " ".join(parts)


def _reaction_roll(event: ev.Reacted) -> str:
    """Return a reaction's roll and where its target comes from, if the viewer may see them."""
    if event.face is None or event.needs is None:
        return ""
    text = _check(event.face, event.terms, event.needs)
    if (attack := event.attack_total) is not None:  # an older log does not have it
        more = event.needs - attack
        text += f" (the attack's {f'{plain(attack)} + {more}' if more else 'total'})"
    if event.success != (event.face + total(event.terms) >= event.needs):
        text += (
            f", since a {event.face} on the die {'always' if event.success else 'never'} parries"
        )
    return text


def _reaction(event: ev.Reacted, who: str) -> str:
    verb = {"dodge": "dodges", "parry": "parries"}[event.reaction]
    done = verb if event.success else f"fails to {event.reaction}"
    parts = [f"{who} {done}{_reaction_roll(event)}."]
    if event.ac_change:
        parts.append(f"AC {signed(event.ac_change)} against this attack.")
    if event.lowers_later_ac:
        parts.append(
            f"AC {signed(-DODGE['later_penalty'])} against later attacks, until their next turn."
        )
    return " ".join(parts)


def _magic(event: ev.MagicRolled, foe: str) -> str:
    score = "" if event.score is None else f" {plain(event.score)}"
    verdict = {None: "", True: ", a success", False: ", a failure"}[event.success]
    text = (
        f"Magic attack on {foe}: {plain(event.total)}{_sum(event.face, event.terms)} against "
        f"{event.save.title()}{score}{', a critical success' if event.critical else verdict}."
    )
    if event.confirmation is None:
        return text
    what = "critical" if event.face == SIDES else "fumble"
    risk = " If that fails, it is a mishap." * (event.face == 1 and event.score is None)
    return f"{text} The roll to confirm the {what} is {plain(event.confirmation)}.{risk}"


def _counterspell(event: ev.CounterspellRolled, who: str, foe: str) -> str:
    if event.countered is None:
        rolled = "" if event.identification is None else f" ({plain(event.identification)})"
        return f"{who} fails to identify {foe}'s spell{rolled}, and spends no slot."
    rolled = "" if event.total is None else f": {plain(event.total)} against {event.enemy_total}"
    if event.countered:
        return f"{who} counters {foe}'s spell{rolled}."
    lower = f" Their saves are {event.save_penalty} lower against it." if event.save_penalty else ""
    return f"{who} spends a slot and fails to counter {foe}'s spell{rolled}.{lower}"
