import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.cards import cards
from novus_widgets.novus.house_rules import settings as house_settings
from novus_widgets.novus.house_rules.reading import parse_rules, write_rules
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook

FILE = """\
format = 1
name = "Peña alta"
extends = "first-edition-dice"

[dice]
nova = false

[rolls]
base_tn = 17  # a harder world
boon_step = 5

[boons.dire-blow]
enabled = false

[boons."golpe-ñu"]
name = "Golpe de ñu"
cost = 1
effect = "add"
amount = 7
excludes = ["pierce-armor"]
"""


def read(text):
    return parse_rules(text.encode(), "mine.toml")[0]


def test_a_file_changes_only_what_it_names():
    book = rulebook(read(FILE))
    assert (book.title, book.rolls.base_tn, book.rolls.save_tn) == ("Peña alta", 17, 15)
    assert (book.dice.implode, book.dice.nova) == (True, False)
    assert book.boons["golpe-ñu"].excludes == ("pierce-armor",)
    assert rulebook("standard").rolls.base_tn == 15


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_loads(tmp_path, encoding):
    path = tmp_path / "rules.toml.txt"
    path.write_bytes(FILE.replace("\n", "\r\n").encode(encoding))
    assert novus.load_rules(path) == novus.load_rules(str(path)) == read(FILE)


def test_a_guessed_encoding_is_told_and_another_can_be_named(tmp_path, recwarn):
    path = tmp_path / "rules.toml"
    path.write_text(FILE, "mac_roman")
    assert novus.load_rules(path, encoding="mac_roman") == read(FILE)
    assert not recwarn
    path.write_text(FILE, "cp1252")
    with pytest.warns(UserWarning, match="read as Windows-1252.*encoding="):
        assert novus.load_rules(path) == read(FILE)
    assert parse_rules(path.read_bytes(), path.name) == (read(FILE), "cp1252")


def test_a_fault_says_how_the_file_was_read():
    with pytest.raises(InputError, match=r"line 2.*\nThe file was read as Windows-1252"):
        parse_rules("format = 1\nname = “Mine”\n".encode("mac_roman"), "mine.toml")


def test_spaces_from_a_web_page_and_a_missing_header_are_fine():
    assert read("[rolls]\nbase_tn\xa0=\xa016") == HouseRules(
        name="mine", changes=[("rolls.base_tn", 16)]
    )


NEW = "cost = 1, effect = 'note'"


@pytest.mark.parametrize(
    "typed",
    [
        "extends = 'Standard'",
        "EXTENDS = 'First-Edition-Dice'",
        "Format = 1\n[Rolls]\nBase_TN = 16",
        "[boons.Dire-Blow]\nCost = 4",
        "boons.new = { cost = 1, effect = 'Add', of = 'Base-Damage', needs = 'BOW' }",
        "boons.new = { cost = 1, effect = 'Stun', save = 'Strength', excludes = ['Dire-Blow'] }",
        "boons.new = { cost = 1, effect = 'multiply', group = 'Damage Multiplier' }",
        f"boons.a = {{ {NEW}, group = 'x' }}\nboons.b = {{ {NEW}, group = 'X', excludes = ['A'] }}",
        "weapons.Dagger.weapon_kind = 'Thrown'",
        "snags.new = { name = 'x', cost = 1, text = 'y', only = 'Spell' }",
        "round.Actions.Move = { on_cancel = 'Melee', rule = 'Called-Shot' }",
    ],
)
def test_letter_case_does_not_matter(typed):
    assert read(typed) == read(typed.lower())


@pytest.mark.parametrize("typed", ["standard.", "ｓｔａｎｄａｒｄ", " standard "])
def test_slips_of_the_keyboard_in_a_name_are_fine(typed):
    assert read(f"extends = '{typed}'").extends == "standard"


def test_rules_copied_with_their_code_fence_load():
    assert read(f"```toml\n{FILE}```\n") == read(FILE)
    with pytest.raises(InputError, match="line 4, rolls"):
        read("\n```\n[rolls]\nboon_step = 0\n```")


def test_spaces_hyphens_and_underscores_are_alike():
    assert read("extends = 'First edition dice'\nboons.'Dire Blow'.save-step = 2") == read(
        "extends = 'first-edition-dice'\nboons.dire-blow.save_step = 2"
    )


def test_a_users_own_words_keep_their_case():
    book = rulebook(read(f"boons.Dire-Blow = {{ {NEW}, name = 'ADD', text = 'None' }}"))
    assert (book.boons["Dire-Blow"].name, book.boons["Dire-Blow"].text) == ("ADD", "None")
    assert book.boons["dire-blow"] == rulebook("standard").boons["dire-blow"]


def test_a_ruleset_is_named_in_any_case_from_python():
    assert novus.Check(rules="First-Edition-Dice") == novus.Check(rules="first-edition-dice")
    assert HouseRules(extends="STANDARD") == HouseRules()


def test_written_rules_read_back_and_travel_in_a_link():
    rules = read(FILE).replace(name='The "quoted" \\ table 🎲')
    assert read(write_rules(rules)) == rules
    check = novus.Check(bonus=3, rules=rules)
    assert nw.from_link(nw.to_link(check, repo="owner/name")) == check


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[rolls]\n\nbase_nt = 3", "line 3, rolls.base_nt: there is no such key. Did you mean"),
        ("[Rolls]\n\nBoon_Step = 0", "line 3, rolls.boon_step: must be a whole number"),
        ("[rolls]\nbase_tn = 1\nBase_TN = 2", "rolls.base_tn: is given twice"),
        ("boons.bleeder.cost = 1\nboons.Bleeder.cost = 2", "boons.bleeder: is given twice"),
        ("[rols]", "Did you mean 'rolls'?"),
        ("nmae = 'x'", "Did you mean 'name'?"),
        ("base_tn = 3", "under [rolls]"),
        ("[dice]\nname = 'x'", "at the top"),
        ("[boons.sever-blow]\ncost = 3", "Did you mean 'severe-blow'?"),
        ("[boons.severe-blow]\ncots = 3", "Did you mean 'cost'?"),
        ("[boons.severe-blow]\nid = 'x'", "no such key"),
        ("[boons.bleeder]\nexcludes = ['daze-fo']", "Did you mean 'daze-foe'?"),
        ("[boons.new]\ncost = 1", "needs cost and effect"),
        ("[boons.new]\ncost = 1\neffect = 'fly'", "line 3, boons.new.effect: must be 'add'"),
        ("[boons.save]\ncost = 1\neffect = 'add'", "another id"),
        ("[boons.'a.b']\ncost = 1\neffect = 'add'", "another id"),
        ("[round.actions.mvoe]\nap = 2", "Did you mean 'move'?"),
        ("[round.actions.move]\nrule = 'x'", "no rule card"),
        ("boons = 3", "list of tables"),
        ("dice = 3", "under a line [dice]"),
        ("[[rolls]]\nbase_tn = 3", "is a table"),
        ("[rolls.base_tn]\nx = 1", "single setting"),
        ("[rolls]\nboon_step = 0", "line 2, rolls.boon_step: must be a whole number from 1 to 100"),
        ("[rolls]\nboon_step = 2.5", "no decimal point"),
        ("[rolls]\nboon_step = true", "not true"),
        ("[rolls]\nboon_step = [1]", "rolls.boon_step"),
        ("[rolls]\nboon_step = 2020-01-01", "rolls.boon_step"),
        ("[dice]\nnova = 1", "must be true or false"),
        ("[dice]\nnova = true\ncount = 3", "needs two dice"),
        ("format = 2", "line 1, format: must be the number 1"),
        ("extends = 'standart'", "Did you mean 'standard'?"),
        ("name = 3", "must be text"),
        ("# nothing", "holds no rules"),
        ("format = 1\n\n[rolls\n", "line 3"),
        ("format = 1\nname = “Mine”", "straight quotes"),
        ("[dice]\nnova = True", "small letters"),
        ("[rolls]\nbase_tn = 1\nbase_tn = 2", "line 3"),
        ("a = " + "[" * 5000, "deeply nested"),
        ("a = " + "9" * 5000, "too long"),
        ("#" * 100_001, "100 kB"),
        ("".join(f"k{n} = 1\n" for n in range(30)), "And 20 more."),
    ],
    ids=lambda given: given[:24],
)
def test_a_fault_is_told_in_the_words_of_the_file(text, said):
    with pytest.raises(InputError) as caught:
        read(text)
    message = str(caught.value)
    assert said in message
    assert "mine.toml" in message
    assert not any(ours in message for ours in ("Numbers", "Rulebook", "HouseRules", "changes"))


KEYS = sorted(house_settings.settings(rulebook("standard")))
SETTINGS = ["0", "1", "-3", "100", "true", "'x'", "''", "[]", "['x']", "{}", "{a = 1}", "nan"]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.dictionaries(st.sampled_from(KEYS), st.sampled_from(SETTINGS), min_size=1, max_size=2))
def test_any_settings_give_playable_rules_or_our_error(changes):
    rules = None
    with suppress(InputError):
        rules = read("\n".join(f"{key} = {setting}" for key, setting in changes.items()))
    if rules:
        assert novus.Attack(rules=rules).damage.chances.sum() == pytest.approx(1)


def damage(text, faces):
    attacker = novus.Fighter(attack_bonus=20, base_damage=8)
    defender = novus.Fighter(defense=15)
    attack = novus.Attack(attacker=attacker, defender=defender, rules=read(f"format = 1\n{text}"))
    return attack.resolve(faces).damage


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", 8 + 12 + 8),  # a margin of 12 earns one point, for Strong Attack
        ("boons.strong-attack.enabled = false", 8 + 12),
        ("boons.severe-blow.cost = 1", (8 + 12) * 2),
        ("boons.severe-blow = { cost = 1, amount = 5 }", (8 + 12) * 5),
        ("rolls.boon_step = 3", (8 + 12) * 4),
        ("boons.heavy = { cost = 1, effect = 'add', amount = 30 }", 8 + 12 + 30),
        ("rolls.boon_step = 6\nboons.heavy = { cost = 1, effect = 'add', amount = 30 }", 58),
        (
            "rolls.boon_step = 6\n"
            "boons.heavy = { cost = 1, effect = 'add', amount = 30, excludes = ['strong-attack'] }",
            8 + 12 + 30,
        ),
    ],
)
def test_boon_changes_reach_the_damage(text, expected):
    assert damage(text, [3, 4]) == expected


def test_other_dice_reach_the_odds():
    rules = read("dice = { count = 3, sides = 6, explode = false }")
    assert novus.Check(tn=18, rules=rules).chance == pytest.approx(1 / 216)


def test_cards_show_changed_numbers_as_house_rules():
    rules = read(FILE)
    assert "17" in nw.rule("target-number", rules).text
    assert nw.rule("target-number", rules).house == nw.rule("golpe-ñu", rules).house == "Peña alta"
    assert nw.rule("dire-blow", rules).house
    assert not nw.rule("percentage-total", rules).house


NUMBERS = {
    key: number
    for key, number in house_settings.settings(rulebook("standard")).items()
    if type(number) is int and (key.count(".") == 1 or key.endswith(".cost"))
}


def test_every_number_is_on_a_card():
    def on_a_card(key, number):
        rules = HouseRules(changes=[(key, number + 1)])
        return any(card.house for card in cards(rules))

    assert [key for key, number in NUMBERS.items() if not on_a_card(key, number)] == []


@pytest.mark.parametrize(
    "page", ["docs/house-rules.md", "workbooks/09-what-ifs-and-house-rules.ipynb"]
)
def test_the_files_that_we_print_load(page):
    text = (Path(__file__).parents[2] / page).read_text("utf-8")
    if page.endswith(".ipynb"):
        text = "".join(line for cell in json.loads(text)["cells"] for line in cell["source"])
    rules = read(text.partition("```toml")[2].partition("```")[0])
    assert "for 2 turns" in nw.rule("shield-bash", rules).text


OWN_RULES = b'''
name = "Friday"
[cards.Lucky-Coin]
title = "Lucky coin"
text = """
Once a night, flip a coin {{ 7 * 7 }}
to roll again.

Tails costs <b>a drink</b>.
"""
[modifiers.flanking]
name = "Flanking"
value = 2
Applies-To = "Attack"
[modifiers.blessed]
name = "Blessed"
value = 1
[modifiers.cover]
name = "Cover"
value = 4
applies_to = "defense"
'''


def test_house_rules_add_prose_cards_that_are_found_and_kept():
    rules, _ = parse_rules(OWN_RULES, "house.toml")
    card = nw.search("lucky coin", rules)[0]
    paragraphs = [
        "Once a night, flip a coin {{ 7 * 7 }} to roll again.",
        "Tails costs <b>a drink</b>.",
    ]
    assert (card.id, card.house, card.text.split("\n")) == (
        "house.Lucky-Coin",
        "Friday",
        paragraphs,
    )
    assert "<b>a drink" not in card._repr_html_()
    assert nw.search("flanking", rules)[0].text == "+2 on an attack roll."
    assert parse_rules(write_rules(rules).encode(), "again.toml")[0] == rules
    assert nw.from_link(nw.to_link(novus.Check(rules=rules), repo="a/b")).rules == rules


def test_a_named_modifier_is_offered_only_for_what_it_applies_to():
    book = novus.Check(rules=parse_rules(OWN_RULES, "house.toml")[0]).book
    offered = {
        what: [x.name for x in book.modifiers_for(what)] for what in ("attack", "save", "defense")
    }
    assert offered == {"attack": ["Blessed", "Flanking"], "save": ["Blessed"], "defense": ["Cover"]}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[modifiers]\nFlanking = 2", r"line 2, .*\[modifiers.Flanking\], with name and value"),
        ('[modifiers.a]\nname = "A"\nvalu = 2', "line 3, .*Did you mean 'value'"),
        ('[modifiers.a]\nname = "A"', "line 1, modifiers.a.value: is needed"),
        ('[modifiers.a]\nname = "A"\nvalue = 1\napplies_to = "x"', "line 4, .*'attack'"),
        ('[modifiers.a]\nname = "A"\nvalue = 5000', "line 3, .*1,?000"),
        ("cards = 1", r"line 1, .*\[cards.my-rule\]"),
        (f'[cards.a]\ntitle = "A"\ntext = "{"x" * 1001}"', "line 3, .*at most 1000"),
        (f'[snags.a]\nname = "A"\ncost = 1\ntext = "{"x" * 401}"', "line 4, .*at most 400"),
    ],
)
def test_a_faulty_card_or_modifier_is_reported_with_its_line(text, told):
    with pytest.raises(InputError, match=told):
        parse_rules(text.encode(), "house.toml")
