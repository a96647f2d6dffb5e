"""Deeds, awards, ransoms and prize money, in words."""

from tracker.domain import awards, captivity, cuts, losses, prizes, purses
from tracker.domain.records import Terms
from tracker.domain.scene import Event
from tracker.history.places import public
from tracker.narration.ships import aside
from tracker.narration.voice import Narrator, deed_words, share_words, term
from tracker.rules.rulebook import MARK
from tracker.text import listed, plural


def _grounds(deed: str | None, reason: str | None) -> str:
    if deed:
        return f" for deed {public(deed)}{aside(reason)}"
    return f", at the game master's discretion{aside(reason)}"


def _terms(voice: Narrator, terms: Terms) -> list[str]:
    money = voice.money
    lines = [f"Charges: {money(terms.charges)}."] * bool(terms.charges)
    lines += [f"Cut for {c.label} ({c.fraction}): {money(c.amount)}." for c in terms.cuts]
    shares = share_words(terms.total_shares) + MARK * terms.stand_in
    lines.append(f"{money(terms.pot)} go into {shares}.")
    for group, word in ((terms.pieces, "crew piece"), (terms.hands, "hand")):
        if group.count:
            each = " each" * (group.count > 1)
            lines.append(f"Paid to {plural(group.count, word)}: {money(group.amount)}{each}.")
    return lines


def say(voice: Narrator, event: Event) -> str | None:
    name, money, purse = voice.name, voice.money, voice.purse
    match event:
        case awards.DeedDone(deed, person, kind, part):
            feat = voice.state[part] and voice.state[part].feat
            return f"Deed {public(deed)}: {name(person)} {deed_words(kind, feat)}."
        case awards.ShareAwarded(_, person, shares, deed, reason, stand_in):
            size = share_words(shares, "extra share") + MARK * stand_in
            return f"{name(person)} is awarded {size}{_grounds(deed, reason)}."
        case awards.BonusAwarded(_, person, amount, deed, reason):
            return f"{name(person)} is awarded a bonus of {money(amount)}{_grounds(deed, reason)}."
        case awards.AwardRevoked(award, person, reason, amount):
            back = f" {money(amount)} are taken back." if amount else ""
            return f"{name(person)}'s award {public(award)} is revoked{aside(reason)}.{back}"
        case purses.MoneyPaid(amount, source, to, reason):
            return f"{money(amount)} from {purse(source)} to {purse(to)}{aside(reason)}."
        case losses.ChestSeized(ship, by, amount):
            return f"{name(by)} seizes {money(amount)} from {purse(ship)}."
        case captivity.RansomDemanded(_, person, amount):
            return f"A ransom of {money(amount)} is demanded for {name(person)}."
        case captivity.RansomPaid(_, person, amount, source, to):
            payer = "their own purse" if source == person else purse(source)
            paid = f"paid from {payer}{f' to {purse(to)}' if to else ''}"
            return f"{name(person)}'s ransom of {money(amount)} is {paid}."
        case prizes.PrizeDivided(_, ship, terms, source):
            origin = f" from {purse(source)}" if source else ""
            head = f"{name(ship)} divides a prize of {money(terms.gross)}{origin}."
            return "\n".join([head, *_terms(voice, terms)])
        case cuts.CutPaid(_, _, to, amount):
            return f"A cut of {money(amount)} is paid to {purse(to)}."
        case prizes.WoundPayGiven(_, person, amount):
            return f"{name(person)} receives {money(amount)} in wound pay."
        case prizes.SharePaid(_, person, rank, shares, amount, extras):
            earned = listed(
                f"{share_words(e.shares, 'extra share')} from award {public(e.award)}, "
                f"worth {money(e.amount)}"
                for e in extras
            )
            return (
                f"{name(person)}, {term(rank)}, receives {money(amount)} for {share_words(shares)}"
                f"{aside(earned and f'with {earned}')}."
            )
        case prizes.RemainderBanked(_, ship, amount):
            return f"{money(amount) if amount else 'Nothing'} left over for {purse(ship)}."
    return None
