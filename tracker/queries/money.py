"""Divisions of prize money, and statements of purses and chests."""

from tracker.domain.records import Division, Line, Nameless
from tracker.errors import Refusal
from tracker.history.places import public
from tracker.queries.view import Json, View, dated


def _nameless(group: Nameless) -> Json:
    return {"count": group.count, "shares": group.shares, "each": group.amount}


def _payee(view: View, id: str) -> Json:
    return {"name": view.voice.name(id), "kind": "ship" if id.startswith("ship:") else "character"}


def division_json(view: View, division: Division) -> Json:
    terms, name = division.terms, view.voice.name
    return {
        "id": public(division.id),
        **dated(division.when),
        "ship": name(division.ship),
        "from": view.voice.optional(division.source),
        "gross": terms.gross,
        "charges": terms.charges,
        "cuts": {cut.label: cut.amount for cut in terms.cuts},
        "cut_fractions": {cut.label: cut.fraction for cut in terms.cuts},
        "cut_payees": {cut.label: _payee(view, cut.to) for cut in terms.cuts if cut.to},
        "wound_pay": {name(id): amount for id, amount in division.wound_pay},
        "pot": terms.pot,
        "total_shares": terms.total_shares,
        "stand_in": terms.stand_in,
        "payouts": [
            {
                "name": name(payout.person),
                "rank": payout.rank,
                "shares": payout.shares,
                "amount": payout.amount,
                "extras": [
                    {"award": public(extra.award), "shares": extra.shares, "amount": extra.amount}
                    for extra in payout.extras
                ],
            }
            for payout in division.payouts
        ],
        "pieces": _nameless(terms.pieces),
        "hands": _nameless(terms.hands),
        "crew_pay": sum(group.count * group.amount for group in (terms.pieces, terms.hands)),
        "remainder": division.remainder,
    }


def division(view: View, division: object = None) -> Json:
    if division is not None:
        return division_json(view, view.binder.numbered("division", division))
    for latest in view.state.select(Division, 1):
        return division_json(view, latest)
    raise Refusal("No prize has been divided yet.", "To do so: tracker prize divide SHIP AMOUNT")


def divisions(view: View) -> list[Json]:
    return [division_json(view, each) for each in view.state.select(Division)]


def _described(view: View, line: Line) -> str:
    other, memo = view.voice.purse(line.other), line.memo or ""
    way = f"{'from' if line.amount > 0 else 'to'} {other}"
    if line.kind == "payment":
        return f"{memo} ({way})" if line.other else memo
    if line.kind == "ransom":
        return f"ransom of {view.voice.name(memo)}, {way}"
    return {
        "plunder": f"plunder, {way}",
        "bonus": "bonus",
        "revoked": f"award {public(memo)} revoked",
        "prize": "divided as a prize",
        "cut": "cut of a prize",
        "wound-pay": "wound pay",
        "share": "share of a prize",
        "remainder": "left over from a prize",
    }[line.kind]


def _line(view: View, line: Line) -> Json:
    return {
        **dated(line.when),
        "holder": view.voice.name(line.holder),
        "holder_kind": "ship" if line.holder.startswith("ship:") else "character",
        "kind": line.kind,
        "description": _described(view, line),
        "other": view.voice.optional(line.other),
        "amount": line.amount,
        "balance": line.balance,
    }


def purse(view: View, who: object) -> Json:
    holder = view.state[view.binder.who(who)]
    return {
        "name": holder.name,
        "balance": holder.purse,
        "lines": [_line(view, line) for line in view.history(Line, holder=holder.id)],
    }


def ledger(view: View) -> list[Json]:
    return [_line(view, line) for line in view.state.select(Line)]
