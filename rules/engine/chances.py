"""Exact chances, and how they read."""

from fractions import Fraction


def at_least(roll: int, sides: int = 6) -> Fraction:
    """The chance that one die shows `roll` or more."""
    return Fraction(min(max(sides + 1 - roll, 0), sides), sides)


def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if chance > Fraction(999, 1000) else f"{float(chance):.1%}"


def exactly(chance: Fraction, digits: int = 6) -> str:
    """The percentage, with the fraction where that is short enough to read."""
    short = 1 < chance.denominator < 10**digits
    return f"{percent(chance)} ({chance})" if short else percent(chance)


def rounded(number: Fraction | int) -> str:
    """To two decimal places at most."""
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")
