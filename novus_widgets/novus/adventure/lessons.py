"""The sentences with which the adventure explains each rule."""

from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.novus.ruleset.rulebook import Rulebook


def lessons(book: Rulebook) -> dict[str, str]:
    """Return each explanation by its id, with the numbers of these rules."""
    dice, rolls, combat, numbers = book.dice, book.rolls, book.combat, book.round
    move, run, cost = numbers.action("move"), numbers.action("run"), numbers.cost
    hindrance = f" A Run also gives {signed(run.others)} on your other rolls in the round."
    return {
        "roll": f"To try something, throw {counted(dice.count, 'die', 'dice')} of {dice.sides} "
        "sides and add your bonus. You succeed if you reach the Target Number (TN).",
        "complication": f"The TN starts at {rolls.base_tn}. Whatever makes the task harder is a "
        "Complication, and raises it.",
        "margin": "Your total minus the TN is your margin.",
        "explode": f"A die that shows {dice.sides} explodes: add one more die.",
        "implode": "A first die that shows 1 implodes: throw one more die, and subtract it.",
        "nova": f"A 1 together with a {dice.sides} is a Nova Roll, and brings no more dice. This "
        "story leaves out the twist and the Fate Point that go with it.",
        "boon": f"Each full {rolls.boon_step} of margin earns a Boon Point, to buy something "
        "extra.",
        "snag": f"Each full {rolls.snag_step} below the TN is a Snag Point: something goes wrong.",
        "gm": "The game master (GM) runs the story.",
        "save": f"To withstand something, roll a Save, usually against TN {rolls.save_tn}. Con "
        "means Constitution, or toughness.",
        "no boon": "A Save earns no Boon Points.",
        "no snag": "A Save earns no Snag Points.",
        "hits": "Hits measure how much harm you can take.",
        "fall": f"At 0 hits a fighter falls, helpless. Below {plain(combat.dead_below)} hits, "
        "they are dead.",
        "dazed": f"A dazed fighter has {signed(combat.dazed)} on every action.",
        "initiative": "A fight goes in rounds, with one turn each. First, everyone rolls "
        "initiative, adding their modifier. The higher total is quicker.",
        "tie": "Equal totals are rolled again.",
        "ap": f"Everyone has {numbers.action_points} Action Points (AP) to spend each round.",
        "declare": "The slower fighter declares a plan first. The quicker one hears it before "
        "choosing, and acts first.",
        "attack": "To attack, roll and add your Attack Bonus. The TN is the target's Defense "
        "(DEF).",
        "damage": "An attack that lands deals the weapon's Base Damage plus the margin, minus the "
        "target's armor rating (AR). The target loses that many hits.",
        "dodge": "A Dodge is a Dexterity Save. A success adds "
        f"{combat.dodge_defense} to your DEF for the round, and 1 more for each full "
        f"{combat.dodge_step} of margin.",
        "limb": f"Each wound to an arm gives {signed(combat.wounded_limb)} on whatever uses it. "
        "Once its damage is more than the fighter's Constitution, the arm is useless.",
        "long action": "If an action costs more AP than a round has, you pay the rest in the next "
        "round.",
        "stand up": "A prone fighter is on the ground, but still does what they declared. "
        f"Standing up takes {cost('stand-up')} AP.",
        "whole plan": "You declare your whole round: each action, and its target. Declarations go "
        "from the lowest initiative to the highest, and turns from the highest to the lowest.",
        "move": f"A Move takes {move.ap} AP. {move.note} A Run takes {run.ap} AP. {run.note}"
        + hindrance * bool(run.others),
        "bow": f"Shooting a bow takes {cost('missile-attack')} AP. Before it can shoot again, "
        f"loading it takes {cost('load-bow')} AP.",
        "spare ap": "AP that you do not spend are lost when the round ends, so declare a use for "
        "any that are spare.",
        "bleeding": "A bleeding fighter loses hits at the end of each round, until someone gives "
        "First Aid.",
        "first aid": f"First Aid is a skill roll. To stop bleeding, its TN is {combat.bleeding_tn}"
        f", plus {combat.bleeding_tn_step} for each hit lost in a round. The GM sets its cost, "
        f"from {numbers.complex_least} to {numbers.complex_most} AP.",
        "stabilize": f"First Aid for someone who is helpless has TN {combat.stabilize_tn}. It "
        "stabilizes them: they stop bleeding, but stay helpless.",
    }
