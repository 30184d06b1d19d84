"""The form for a combat maneuver."""

from novus_widgets.nord.maneuver import Maneuver
from novus_widgets.views.blocks import Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator
from novus_widgets.widgets.nord.options import stance_control
from novus_widgets.widgets.nord.player.feats import feat_toggles

BODY = ("bab", "strength", "dexterity", "size")


class ManeuverCalculator(SheetCalculator[Maneuver]):
    asks = (Maneuver,)
    extra_title = "Stance, range and modifiers"

    def situation_form(self) -> Blocks:
        fields, target = self.fields, self.fields.inside("target")
        yield fields.row("maneuver", "nth_attack")
        rest = [
            Row(
                [
                    target("deflection"),
                    target("dodge_bonus"),
                    stance_control(fields, "target_stance"),
                ]
            ),
            fields.row("target_denied_dex"),
            feat_toggles(target, "brutal-maneuvers", "subtle-maneuvers"),
        ]
        yield Section(
            "The target", [target.row(*BODY), Fold("Its feats and defenses", rest)], boxed=True
        )

    def character_form(self) -> Content:
        attacker = self.fields.inside("attacker")
        weapon = attacker.row("weapon.grip", "weapon.bonus", "weapon.in_group")
        feats = feat_toggles(attacker, "brutal-maneuvers", "ranged-maneuvers")
        return [attacker.row(*BODY, "other_attack"), Fold("Feats and weapon", [feats, weapon])]

    def extra_form(self) -> Content:
        return [Row([stance_control(self.fields), self.fields("ranged")]), self.fields.modifiers()]
