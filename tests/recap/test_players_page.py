"""The page for players holds what they saw, and nothing else."""

import re

import novus_widgets as nw
from novus_widgets.hosts.host import Host
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.page_context import PageContext
from tests.driver import text_of
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, SHEET
from tests.recap.fights import Script, clock, cur
from tests.table.room import write_campaign


def evening_with(folder, secret, shift, lurkers):
    """Play an evening that looks the same to the players, whatever the arguments are."""
    context = PageContext(Host(folder / "saves", campaign=write_campaign(folder / "campaign")))
    party = [each.replace(notes=[("GM notes", secret)]) for each in FIGHTERS[:2]]
    hidden = [SHEET.replace(name=f"{secret} {n}", side=secret) for n in range(lurkers)]
    # More DEF and less armor leave the damage as it was, and more AB makes up for lower dice.
    numbers = {"hits": 20 + shift, "defense": 20 + shift, "armor": 4 - shift}
    ogre = SHEET.replace(name="Ogre", side="foes", encounter=secret, **numbers)
    fighters = [*party, *hidden, ogre.replace(attack_bonus=20 + shift)]
    lurking, foe = range(3, 3 + lurkers), 3 + lurkers
    with context.active():
        page = nw.GMPage()
        fight = Script(fight=page.fight)
        for number in range(lurkers):  # the GM tries things out, days before
            with clock(f"2026-03-0{1 + number} 12:00"):
                page.begin(Fight.start(fighters, title=secret))
                fight.hit(foe, 3, "3 4")
        with clock(f"2026-03-0{1 + shift} 20:00"):
            page.begin(Fight.start(fighters, title=f"{secret} strikes"))
            fight.do(c.SetVisibility(fighters=list(lurking), visibility="hidden"))
            fight.do(c.RollChecks(fighters=[3], skill=secret), "3 4")
        with clock("2026-03-06 20:00"):
            fight.start().hit(ASH, foe, "3 4").hit(foe, BO, f"4 {5 - shift}")
            fight.hit(lurking[-1], ASH, f"6 {6 - shift}", extra_damage=shift)
            for who in lurking:
                fight.hit(foe, who, "2 3").overrule(who, health="dead")
            fight.do(c.RollChecks(fighters=[BO], skill="Dex Save", tn=12 + shift), "5 6")
            fight.do(
                c.Join(fighters=[SHEET.replace(name=secret, side="party")], visibility="hidden")
            )
            fight.do(c.SetVisibility(fighters=[foe], visibility="revealed" if shift else "seen"))
            fight.hit(BO, foe, "9 9", "strong-attack")
        return nw.Recap()


def test_campaigns_that_differ_only_in_secrets_give_the_same_bytes(tmp_path):
    one = evening_with(tmp_path / "one", "Zzyzx", shift=0, lurkers=1)
    other = evening_with(tmp_path / "other", "Lich", shift=2, lurkers=3)
    assert one.to_frame().overkill.sum() != other.to_frame().overkill.sum()
    assert one.players_page() == other.players_page()
    text = text_of(one.players_page())
    for seen in (
        "Friday 6 March 2026 1 fight, 0 rounds, 1 foe down",
        "Damage dealt Ash 8 Bo 24 Damage taken Ash 13 Bo 10",
        "Bo Foes dropped Ogre Hardest blow 24 on Ogre Best roll 18 on the dice (Attack on Ogre)",
        "Against Ogre",
    ):
        assert seen in text


def test_a_foe_who_is_hidden_in_the_end_or_before_the_start_is_not_named():
    fight = Script().hit(ASH, CUR, "3 4").hit(CUR, ASH, "2 3")
    assert "Cur" not in fight.recap.players_page()
    assert "Cur" in fight.start().hit(ASH, CUR, "3 4").recap.players_page()
    page = fight.do(c.SetVisibility(fighters=[CUR], visibility="hidden")).recap.players_page()
    assert "Cur" not in page
    assert "Damage taken Ash 6" in text_of(page)


def test_a_foe_who_was_hidden_for_a_while_is_listed_once_by_its_seen_name():
    fight = Script().start().hit(ASH, CUR, "3 4")
    fight.do(c.SetVisibility(fighters=[CUR], visibility="hidden"))
    fight.overrule(CUR, **{"sheet.name": "Lich"}).overrule(CUR, **{"sheet.name": "Cur"})
    page = fight.do(c.SetVisibility(fighters=[CUR], visibility="seen")).recap.players_page()
    assert "<li>Against Cur</li>" in page
    assert "Lich" not in page


def test_an_ended_fight_keeps_its_foes_and_names_none_who_came_later():
    fight = Script().start().hit(ASH, CUR, "3 4")
    before = fight.recap.players_page()
    fight.do(c.EndFight()).do(c.Join(fighters=[SHEET.replace(name="Lich", side="foes")]))
    assert "8 on Cur" in before
    assert fight.recap.players_page() == before


def test_a_foe_never_becomes_a_character():
    fight = Script().start().hit(CUR, ASH, "9 8").overrule(CUR, **{"sheet.side": "party"})
    fight.hit(CUR, ASH, "9 8").do(c.Remove(who=ASH)).do(c.Remove(who=BO))
    assert "Best roll" not in fight.recap.players_page()


def test_the_dice_of_an_ally_from_the_foes_file_stay_the_gms(tmp_path, saves):
    folder = write_campaign(tmp_path / "campaign")
    (folder / "foes.csv").write_text(
        "Name,Side,Hits,AB,DEF,Base Damage,AR\nSpy,party,9,20,20,5,4\nOgre,foes,90,20,20,5,4"
    )
    with PageContext(Host(saves, campaign=folder)).active():
        Script(fight=nw.GMPage().fight).start().hit(3, 4, "3 4").hit(4, ASH, "2 3")
        page = nw.Recap().players_page()
    assert "Damage taken Ash 6 Bo 0" in text_of(page)
    assert "Spy" not in page


def test_it_needs_nothing_else_and_names_stay_text():
    name = '<img src="//x">&'
    fighters = [FIGHTERS[0].replace(name=name), *cur(name=f"<script>{name}")[1:]]
    page = Script(fighters).initiative().hit(ASH, CUR, "3 4").recap.players_page()
    assert f"8 on <script>{name}" in text_of(page)
    assert not re.search(r"<(script|img|iframe)|url\(|@import|https?:", page)
