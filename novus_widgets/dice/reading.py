"""Turns a formula's parse tree into a `PoolSum`, and checks each part against its limit."""

import re
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Any, NoReturn

from novus_widgets.core.errors import InputError
from novus_widgets.dice.grammar import COMPARISON, check_size, normalized, parse_tree
from novus_widgets.dice.other_spellings import read_or_offer, refuse_false_divisions
from novus_widgets.dice.pools import Pool, Span
from novus_widgets.dice.sources import FATE_FACES
from novus_widgets.dice.sums import Extreme, PoolSum, Quotient
from novus_widgets.dice.syntax_errors import NotationError

if TYPE_CHECKING:
    from lark import Token

MOST_DICE = 500
MOST_THROWS = 2000
MOST_PICKED_FROM = 100
MOST_SIDES = 1000
MOST_NUMBER = 1_000_000
MOST_TOTALS = 100_000
MOST_EFFORT = 4_000_000_000

_NAMED_DICE = {"%": 100, "f": len(FATE_FACES)}  # their numbers of sides
# The order and the name of each kind of modifier. A formula must write lower numbers first.
_STEPS = {
    "REROLL": (0, "rerolling"),
    "EXPLOSION": (0, "exploding"),
    "PICK": (1, "keeping or dropping"),
    "COUNT": (2, "counting successes"),
}


def parse(text: object) -> PoolSum:
    """Parse a formula. If it is in another roller's spelling, the error offers ours."""
    return read_or_offer(check_size(text), lambda each: parse_part(each, 0, len(each)))


@lru_cache(maxsize=256)
def parse_part(text: str, start: int, end: int) -> PoolSum:
    """Parse the part `text[start:end]` of a line."""
    if not normalized(check_size(text)).strip():
        raise InputError("There is nothing to roll. Type dice such as 2d6 + 3.")
    refuse_false_divisions(text, start, end)
    visitor = _TreeVisitor(text)
    found = visitor.read(parse_tree(text, start, end))
    if (totals := max(found.width, visitor.divided_totals)) > MOST_TOTALS:
        what = (
            f"a roll can have at most {MOST_TOTALS:,} possible totals, and this one has {totals:,}"
        )
        raise NotationError(text, start, end, what)
    return found


def _parts(modifier: str) -> tuple[str, str, int | None]:
    """Split a modifier such as "ro<3" into its letters, its comparison and its number."""
    found = re.fullmatch(rf"([a-z!‼]+)\s*({COMPARISON})?\s*([0-9]+)?", modifier)
    assert found
    return found[1], found[2] or "=", int(found[3]) if found[3] else None


class _TreeVisitor:
    """Visits a parse tree. It has a method for each grammar rule and for each pool modifier."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.dice = 0
        self.throws = 0.0
        self.effort = 0
        self.divided_totals = 0  # the widths of all the dividends
        self.fractions = 0  # how many divisions of plain numbers left a remainder

    def read(self, node: Any) -> PoolSum:
        if isinstance(node, str):
            return PoolSum(number=self.whole(node, 0, MOST_NUMBER, "a number"))
        found: PoolSum = getattr(self, node.data)(*node.children)
        return found

    def sum(self, first: Any, *rest: Any) -> PoolSum:
        found = self.read(first)
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            term = self.signed(sign, node)
            found = PoolSum(found.pools + term.pools, found.number + term.number)
        return found

    def product(self, first: Any, *rest: Any) -> PoolSum:
        fractions_before = self.fractions
        found = self.read(first)
        is_fraction = not found.pools and self.fractions > fractions_before
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            fractions_before = self.fractions
            other = self.read(node)
            is_fraction |= not other.pools and self.fractions > fractions_before
            if is_fraction and (found.pools or other.pools) and sign.type == "TIMES":
                self.refuse("this fraction would be rounded down before it multiplies", sign)
            found = getattr(self, sign.type.lower())(found, sign, other)
            is_fraction |= not found.pools and self.fractions > fractions_before
        return found

    def times(self, first: PoolSum, sign: "Token", second: PoolSum) -> PoolSum:
        if first.pools and second.pools:
            self.refuse("dice can be multiplied by a number, but not by other dice", sign)
        found = second.times(first.number) if second.pools else first.times(second.number)
        if max(map(abs, [found.number, *(each for each, _ in found.pools)])) > MOST_NUMBER:
            self.refuse(f"a product can be at most {MOST_NUMBER:,}", sign)
        return found

    def divided(self, dividend: PoolSum, sign: "Token", divisor: PoolSum) -> PoolSum:
        if divisor.pools:
            hint = "If the / separates two rolls, give one at a time"
            self.refuse(f"a roll can be divided by a number, but not by dice. {hint}", sign)
        if divisor.number == 0:
            self.refuse("nothing can be divided by 0", sign)
        if divisor.number < 0:
            self.refuse("a roll can be divided only by a number from 1 up", sign)
        if dividend.pools:
            self.divided_totals += dividend.width
            return PoolSum(((1, Quotient(dividend, divisor.number)),))
        self.fractions += dividend.number % divisor.number != 0
        return PoolSum(number=dividend.number // divisor.number)

    def signed(self, sign: "Token | None", node: Any) -> PoolSum:
        return self.read(node).times(-1 if sign == "-" else 1)

    def extreme(self, name: "Token", *nodes: Any) -> PoolSum:
        options = tuple(map(self.read, nodes))
        if len(options) == 1:
            self.refuse(f"this needs two rolls or more, as in {name}(d6, d8)", name)
        if any(each.pools for each in options):
            return PoolSum(((1, Extreme(name == "max", options)),))
        return PoolSum(number=(max if name == "max" else min)(each.number for each in options))

    def pool(self, *tokens: Any) -> PoolSum:
        number, _, sides, *modifiers = tokens
        pool = Pool(
            self.whole(number, 1, MOST_DICE, "the number of dice") if number else 1,
            _NAMED_DICE.get(sides) or self.whole(sides, 1, MOST_SIDES, "a die's number of sides"),
            is_fate=sides == "f",
        )
        self.check_order([each for each in modifiers if each.type in _STEPS])
        for each in modifiers:
            if pool.is_fate and each.type not in ("PICK", "LABEL"):
                self.refuse(f"{_STEPS[each.type][1]} is not supported for Fate dice", each)
            pool = getattr(self, each.type.lower())(pool, each)
        self.check_terminates(pool, tokens)
        self.check_limits(pool, tokens)
        return PoolSum(((1, pool),))

    def check_order(self, modifiers: list["Token"]) -> None:
        for index, token in enumerate(modifiers):
            place, step = _STEPS[token.type]
            for earlier_place, earlier in (_STEPS[each.type] for each in modifiers[:index]):
                if earlier == step and token.type != "REROLL":
                    self.refuse(f"{step} more than once is not supported", token)
                if earlier_place > place:
                    other = "The other way round is supported, but it is a different roll"
                    self.refuse(f"{step} after {earlier} is not supported. {other}", token)

    def check_terminates(self, pool: Pool, tokens: tuple[Any, ...]) -> None:
        if pool.rerolled_share == 1 and not pool.rerolls_once:
            self.refuse("every face would be rerolled, for ever", *tokens)
        if pool.explosion and pool.sides == 1:
            self.refuse("a d1 would explode for ever: that needs at least 2 sides", *tokens)
        if pool.exploding_chance == 1:
            self.refuse("every throw would explode, for ever", *tokens)
        if pool.explosion and pool.exploding_chance == 0:
            self.refuse("the faces that would explode are always rerolled", *tokens)

    def check_limits(self, pool: Pool, tokens: tuple[Any, ...]) -> None:
        self.dice += pool.number
        self.throws += pool.throws
        self.effort += pool.effort
        if self.dice > MOST_DICE:
            self.refuse(f"a formula can hold at most {MOST_DICE} dice", *tokens)
        if self.throws > MOST_THROWS:
            self.refuse(f"a formula can take at most {MOST_THROWS:,} throws on average", *tokens)
        if self.effort > MOST_EFFORT and pool.explodes_on:
            self.refuse(
                "exploding on so many faces is over the limit, which is about d100x>15", *tokens
            )
        if self.effort > MOST_EFFORT:
            self.refuse(
                "keeping so many dice with so many faces is over the limit, which is about "
                "100d100kh99 or 20d10!!kh19",
                *tokens,
            )

    def reroll(self, pool: Pool, token: "Token") -> Pool:
        letters, _, face = _parts(token)
        if pool.rerolls and pool.rerolls_once != (letters == "ro"):
            self.refuse("rerolling some faces once and others again is not supported", token)
        span = Span(1, 1) if face is None else self.faces(pool, token)
        return pool._replace(rerolls=(*pool.rerolls, span), rerolls_once=letters == "ro")

    def explosion(self, pool: Pool, token: "Token") -> Pool:
        letters, _, face = _parts(token)
        span = None if face is None else self.faces(pool, token)
        return pool._replace(
            explosion="!" if letters in ("!", "x") else "!!",
            explodes_on=span if span and span.low < pool.sides else None,
        )

    def pick(self, pool: Pool, token: "Token") -> Pool:
        letters, _, picked = _parts(re.sub(r"-\s*", "d", token))  # -L is dl
        keeps = letters.startswith("k")
        if pool.number > MOST_PICKED_FROM:
            self.refuse(f"keeping and dropping work on at most {MOST_PICKED_FROM} dice", token)
        if pool.number == 1 and not keeps:
            self.refuse("dropping the only die would leave none", token)
        if pool.explodes_on:
            what = "keeping or dropping dice that explode below their top face is not supported"
            self.refuse(what, token)
        what, most = ("kept", pool.number) if keeps else ("dropped", pool.number - 1)
        if picked is not None and not 1 <= picked <= most:
            self.refuse(f"the number of dice {what} must be from 1 to {most:,}", token)
        how: Any = {"k": "kh", "d": "dl"}.get(letters, letters)
        typed = "".join(token.split())
        return pool._replace(
            pick=how, picked=picked or 1, typed_pick=typed.upper() if "-" in typed else typed
        )

    def count(self, pool: Pool, token: "Token") -> Pool:
        top = MOST_NUMBER if pool.explosion == "!!" else pool.sides
        span = self.faces(pool._replace(sides=top), token)
        if pool.pick and 1 < span.low == span.high < top:
            self.refuse("counting one middle face among kept dice is not supported", token)
        return pool._replace(counts=span)

    def label(self, pool: Pool, token: Any) -> Pool:
        words = self.text[token.start_pos + 1 : token.end_pos - 1]
        return pool._replace(label=" ".join([*pool.label.split(), *words.split()]))

    def faces(self, pool: Pool, token: "Token") -> Span:
        """Return the faces that a modifier names. Refuse it if the die has none of them."""
        _, sign, face = _parts(token)
        assert face is not None
        low = 1 if sign[0] in "<≤" else max(face + (sign == ">"), 1)
        high = inf if sign[0] in ">≥" else min(face - (sign == "<"), pool.sides)
        if low > min(high, pool.sides):
            hint = "To compare the total with a number, write vs, as in 2d10! vs 18"
            self.refuse(f"the die has no such face. {hint}", token)
        return Span(low, high)

    def whole(self, token: Any, low: int, high: int, what: str) -> int:
        if not low <= int(token) <= high:
            self.refuse(f"{what} must be from {low} to {high:,}", token)
        return int(token)

    def refuse(self, what: str, *tokens: Any) -> NoReturn:
        given = [token for token in tokens if token]
        raise NotationError(self.text, given[0].start_pos, given[-1].end_pos, what)
