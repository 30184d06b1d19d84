"""The diagrams of the chapters, with the numbers of the rules in force."""

from collections.abc import Callable

from novus_widgets.core.errors import InputError, did_you_mean, public, quoted
from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.nord.distance import Distance
from novus_widgets.novus.adventure.gull_rock import CLIMBING, WREN
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook, rules_or_default
from novus_widgets.views.blocks import Heading
from novus_widgets.views.drawing import (
    BLUE,
    GOLD,
    GREEN,
    WHITE,
    Box,
    Caption,
    Diagram,
    Shape,
    Stroke,
    boxed,
    labels,
)
from novus_widgets.views.registry import Report, view


def _round(book: Rulebook) -> Diagram:
    counts, ap = {"Mira": 18, "Chief": 12, "Archer": 7}, book.round.action_points
    shapes = boxed(
        Box(10, 10, 330, 44, GOLD), "1. Roll initiative", "Your total is your initiative count."
    )
    for row, (name, count) in enumerate(counts.items()):
        shapes += boxed(Box(120, 108 + 46 * row, 110, 40), name, f"count {count}")
    shapes += [Stroke(60, 238, 60, 112), *labels(60, 78, ["2. Declare", "lowest first"])]
    shapes += [Stroke(290, 112, 290, 238), *labels(290, 78, ["3. Resolve", "highest first"])]
    shapes += [Caption(60, 256, "Say your plan"), Caption(290, 256, f"Spend {ap} AP")]
    last = "Further attacks, then bleeding. Then back to 1."
    shapes += boxed(Box(10, 270, 330, 44, GOLD), "4. The round ends", last)
    said = (
        "First everyone rolls initiative: Mira has count 18, the chief 12 and the archer 7. "
        "Second they declare from the lowest count up: archer, chief, Mira. Third they resolve "
        f"from the highest down, with {ap} AP each: Mira, chief, archer. Fourth the round ends, "
        "with further attacks and then bleeding."
    )
    return Diagram(
        "A round: the lowest declares first, and the highest acts first", said, 324, shapes
    )


def _attack(book: Rulebook) -> Diagram:
    dice, bonus, defense, base, armor = 17, 12, 18, 10, 6
    margin, step = dice + bonus - defense, book.rolls.boon_step
    points, dealt = margin // step, base + margin
    steps = [
        ("Roll", "Dice + Attack Bonus", f"{dice} + {bonus} = {dice + bonus}", BLUE),
        ("Margin", "Total − the foe's DEF", f"{dice + bonus} − {defense} = {margin}", BLUE),
        ("Boons", f"A point for each full {step}", f"{counted(points, 'point')} to spend", GOLD),
        ("The blow", "Base Damage + margin", f"{base} + {margin} = {dealt}", BLUE),
        ("What boons do", "Multiply first, then add", f"No boons: {dealt}", GOLD),
        ("Damage", "Last, take off armor (AR)", f"{dealt} − {armor} = {dealt - armor}", GREEN),
    ]
    shapes: list[Shape] = []
    for row, (name, rule, example, fill) in enumerate(steps):
        y = 10 + 60 * row
        shapes += [*boxed(Box(10, y, 200, 44, fill), name, rule), Caption(278, y + 27, example)]
        if row:
            shapes.append(Stroke(110, y - 16, 110, y - 1))
    said = " ".join(f"{name}: {rule}. Example: {example}." for name, rule, example, _ in steps)
    return Diagram("From the roll to the damage", said, 364, shapes)


def _sheet(book: Rulebook) -> Diagram:
    rows = [
        ("Hits", plain(WREN.hits), "Damage she can take", "At 0 she falls"),
        ("AB", signed(WREN.attack_bonus), "Attack Bonus", "Added to her attack rolls"),
        ("Base Damage", plain(WREN.base_damage), "What her sword deals", "Plus her roll's margin"),
        ("DEF", plain(WREN.defense), "Defense", "Attacks must reach this"),
        ("AR", plain(WREN.armor), "Armor rating", "Comes off each blow"),
        ("Initiative", signed(WREN.initiative), "Her quickness", "Rolled again each round"),
        (
            "Con Save",
            signed(WREN.at("constitution_save")),
            "To withstand harm",
            f"Against TN {book.rolls.save_tn}",
        ),
        ("Climbing", signed(CLIMBING), "A skill", f"The TN starts at {book.rolls.base_tn}"),
    ]
    shapes: list[Shape] = [Box(8, 10, 154, 40 * len(rows) + 34), Caption(85, 32, WREN.name, True)]
    for row, (name, number, *meaning) in enumerate(rows):
        y = 42 + 40 * row
        shapes += [
            Caption(15, y + 22, name, anchor="start"),
            *boxed(Box(115, y + 3, 40, 28, GOLD), number),
        ]
        shapes += [Stroke(176, y + 17, 157, y + 17), *labels(181, y + 14, meaning, "start")]
    said = " ".join(f"{name} {number}. {what}. {how}." for name, number, what, how in rows)
    return Diagram("What is on a character sheet", said, 40 * len(rows) + 54, shapes)


def _called_shots(book: Rulebook) -> Diagram:
    numbers = book.combat
    worn = f"{numbers.called_armor_factor} × the AR worn there"
    wounded = f"Each blow: {signed(numbers.wounded_limb)} to use it"
    spots = [
        (
            24,
            86,
            [
                f"Head: {signed(numbers.called_head)} to hit",
                f"Armor: {worn}",
                "Extra points, to daze or kill",
            ],
        ),
        (
            94,
            112,
            [
                f"Arm: {signed(numbers.called_limb)} to hit",
                f"Armor: {worn}",
                wounded,
            ],
        ),
        (
            204,
            88,
            [
                f"Leg: {signed(numbers.called_limb)} to hit",
                f"Armor: {worn}",
                wounded,
            ],
        ),
    ]
    body = ["Body: no penalty", "Armor: the usual AR"]
    shapes: list[Shape] = [Box(42, 14, 40, 44, GOLD, 20), Box(36, 62, 52, 100, WHITE, 10)]
    shapes += [Box(x, 64, 18, 72, BLUE, 9) for x in (14, 92)]
    shapes += [Box(x, 166, 22, 88, GREEN, 10) for x in (38, 64)]
    for y, x, lines in spots:
        shapes += [Stroke(136, y + 6, x, y + 6), *labels(142, y, lines, "start")]
    shapes += [Stroke(136, 152, 70, 152), *labels(142, 156, body, "start")]
    said = " ".join(". ".join(lines) + "." for lines in (*(each[2] for each in spots), body))
    return Diagram("Where Called Shots land", said, 266, shapes)


def _distance_bands(_: Rulebook) -> Diagram:
    you = Distance()
    reach, speed = you.worded(you.reach), you.worded(you.speed)
    bands = [
        (45, 95, GOLD, "Adjacent", "Within reach", "Attack now"),
        (140, 111, BLUE, "Near", "Within speed", "One Walk away"),
        (251, 94, WHITE, "Far", "Beyond that", "Note the feet"),
    ]
    shapes = boxed(Box(5, 29, 36, 36, GREEN, 18), "You")
    for x, width, fill, *lines in bands:
        shapes += boxed(Box(x, 12, width, 70, fill, 0), *lines)
    for x, lines in ((140, [reach, "your reach"]), (251, [speed, "your speed"])):
        shapes += [Stroke(x, 82, x, 92, has_arrowhead=False), *labels(x, 106, lines)]
    said = (
        f"Three bands lie outward from you. Adjacent goes as far as your reach, usually {reach}. "
        f"Near goes as far as your speed, usually {speed}, and is one Walk away. Far is the rest."
    )
    return Diagram("Nord's distance bands", said, 134, shapes)


_DIAGRAMS: dict[str, Callable[[Rulebook], Diagram]] = {
    "round": _round,
    "attack": _attack,
    "sheet": _sheet,
    "called-shots": _called_shots,
    "distance-bands": _distance_bands,
}


@public
def diagram(name: str, rules: Rules | None = None) -> Diagram:
    """Return the picture "round", "attack", "sheet", "called-shots" or "distance-bands".

    Its numbers are those of `rules`, or else of the default rules.
    """
    if not isinstance(name, str) or name not in _DIAGRAMS:
        hint = did_you_mean(name, _DIAGRAMS)
        raise InputError(f"there is no diagram {quoted(name)}. {hint}", field="name")
    return _DIAGRAMS[name](rulebook(rules_or_default(rules)))


@view(Diagram)
def _diagram(drawn: Diagram) -> Report:
    return Report([Heading(drawn.title), drawn.image])
