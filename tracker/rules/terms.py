"""The rulebook's terms, such as ranks and table rows, as they are said."""

from fractions import Fraction

from tracker.rules.coins import mixed_number

_SPELT = {
    "ships-pilot": "ship's pilot",
    "master-at-arms": "master-at-arms",
    "take-flag": "take the flag",
    "regain-flag": "regain the flag",
    "defend-position": "defend a position",
}
_DEEDS = {
    "take-flag": "took the enemy's flag",
    "regain-flag": "regained the flag",
    "defend-position": "defended a position",
    "rigging": "cut the enemy's rigging",
    "magazine": "fired the enemy's magazine",
    "ungrapple": "cast off the grapples",
    "heroic-action": "performed a heroic feat",
}


def term(slug: str) -> str:
    return _SPELT.get(slug) or slug.replace("-", " ")


def deed_words(kind: str, feat: str | None = None) -> str:
    return _DEEDS.get(feat or kind) or f"won through: {term(feat or kind)}"


def share_words(shares: str, kind: str = "share") -> str:
    return f"{mixed_number(shares)} {kind}{'s' if Fraction(shares) > 1 else ''}"


def percent(chance: float | str) -> str:
    """Never rounds a possibility to nothing, or a risk to certainty."""
    value = float(Fraction(chance))
    if value in (0, 1):
        return f"{value:.0%}"
    return "<0.1%" if value < 0.0005 else ">99.9%" if value >= 0.9995 else f"{value:.1%}"


def counted_goods(count: int, name: str) -> str:
    """`40 chests of tea`, `1 of the chests of tea`, `1 emerald`, `a silver cross`."""
    if count == 1 and (name[0].isupper() or name.startswith(("a ", "an ", "the "))):
        return name
    first = name.split()[0]
    if count == 1 and first.endswith("s") and not first.endswith("ss"):
        return f"1 of the {name}"
    return f"{count:,} {name}"
