"""A division: who would get what is shown first, and only that is ever recorded."""

from fractions import Fraction
from typing import NamedTuple

from starlette.responses import Response

from tracker.errors import TrackerError
from tracker.game.prizes.queries.divisions import DivisionJson, PayoutJson
from tracker.rules.terms import share_words, term
from tracker.services.recording import DividedJson
from tracker.support.text import listed, plural
from tracker.web.forms.form import Form
from tracker.web.forms.links import Link, form_path
from tracker.web.forms.offers import Offer
from tracker.web.forms.outcomes import recorded, show_outcome
from tracker.web.forms.problems import advice_in
from tracker.web.forms.responses import STALE, digest, filled_in, posted, render_form
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import page
from tracker.web.templating import coins, sentence

_COMMAND = "prize divide"


class Slice(NamedTuple):
    name: str
    detail: str
    amount: int


def _taken_first(division: DivisionJson) -> list[Slice]:
    charges = [(each["label"], each["amount"]) for each in division["itemised_charges"]]
    slices = [
        Slice(sentence(label or "charges"), "a charge" if label else "", amount)
        for label, amount in charges or [(None, division["charges"])]
        if amount
    ]
    for label, amount in division["cuts"].items():
        detail = f"a cut of {division['cut_fractions'][label]}"
        if payee := division["cut_payees"].get(label):
            detail += f", paid to {payee['name']}"
        slices.append(Slice(sentence(label), detail, amount))
    for step in division["steps"]:
        if not step["wounds"]:
            detail = f"by the articles, paid to {step['to']}" if step["to"] else "by the articles"
            slices.append(Slice(sentence(step["name"]), detail, step["amount"]))
    return slices + [Slice(name, "wound pay", pay) for name, pay in division["wound_pay"].items()]


def _sharer(payout: PayoutJson) -> Slice:
    details = [term(payout["rank"] or "account"), share_words(payout["shares"])]
    if payout["extras"]:
        details.append("with award " + listed(str(extra["award"]) for extra in payout["extras"]))
    if payout["paid_to"] != payout["name"]:
        details.append(f"paid to {payout['paid_to']}")
    return Slice(payout["name"], ", ".join(details), payout["amount"])


def _shared_out(division: DivisionJson, currency: str) -> list[Slice]:
    slices = sorted(map(_sharer, division["payouts"]), key=lambda each: -each.amount)
    for group, word in ((division["pieces"], "crew piece"), (division["hands"], "hand")):
        if count := group["count"]:
            shares = share_words(str(count * Fraction(group["shares"])))
            detail = f"{shares}, {coins(group['each'], currency)} each"
            slices.append(Slice(plural(count, word), detail, count * group["each"]))
    if division["remainder"]:
        slices.append(Slice(f"{division['ship']}'s chest", "the remainder", division["remainder"]))
    return slices


def _payments(division: DividedJson) -> str:
    """Other entries may be written after a preview, so long as they change none of this."""
    incidental = ("events", "lines", "next", "notes", "date", "session")
    return digest({key: value for key, value in division.items() if key not in incidental})


def _screen(request: RequestContext, offer: Offer) -> Response:
    campaign, form = request.campaign, filled_in(request, Form(offer.declaration))
    args, agreed = form.args(request.campaign_path), posted(request, "step") == "record"
    begun = request.method == "POST" or ("ship" in args and ("amount" in args or "prize" in args))
    division, made = None, None
    try:
        if begun and form.check():
            division = campaign.record("prize divide", dry_run=True, **args)
        if division and agreed:
            with campaign.batch():  # nothing can be written between the check and the record
                division = campaign.record("prize divide", dry_run=True, **args)
                if _payments(division) == posted(request, "seen"):
                    made = campaign.record("prize divide", **args)
    except TrackerError as error:
        division = made = None
        form.refuse(error)
    if made:
        return show_outcome(request, recorded([made], Link("See it", f"/prize/{made['entry']}")))
    return render_form(
        request,
        "forms/divide.html",
        offer,
        form,
        status=STALE if agreed else 200,
        stale=agreed,
        division=division,
        seen=_payments(division) if division else "",
        notes=[advice_in(note) for note in division["notes"]] if division else [],
        taken_first=_taken_first(division) if division else [],
        shared_out=_shared_out(division, campaign.currency) if division else [],
        waiting=[] if division else campaign.ask("status", recent=12)["prizes"],
    )


@page("/divide/{prize}")
def divide(request: RequestContext) -> Response:
    key = request.params["prize"]
    taken = [each for each in request.ask("prize pending", all=True) if str(each["id"]) == key]
    ship = taken[0]["captor"] if taken else None
    return request.redirect(form_path(_COMMAND, {"ship": ship, "prize": key}))


SCREENS = {_COMMAND: _screen}
