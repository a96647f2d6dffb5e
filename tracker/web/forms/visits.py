"""What the forms' screens all need from a request."""

import hashlib
import json

from starlette.responses import Response

from tracker.campaign import Campaign
from tracker.web.forms.choices import Choices
from tracker.web.forms.form import Form
from tracker.web.forms.offers import Offer
from tracker.web.server.visit import Visit

STALE, REFUSED = 409, 422


def posted(visit: Visit, name: str) -> str:
    return str(visit.form.get(name, ""))


def filled_in(visit: Visit, form: Form) -> Form:
    """With what was posted, or else with what the address holds."""
    if visit.method == "POST":
        return form.read(visit.form.getlist, visit.uploads)
    return form.read(visit.params.getlist, {})


def last_entry(campaign: Campaign) -> int:
    return campaign.ask("head")["entry"]


def digest(shown: object) -> str:
    """Goes with a preview, to prove on its return that the same thing is being agreed to."""
    return hashlib.sha256(json.dumps(shown, sort_keys=True, default=str).encode()).hexdigest()


def render(visit: Visit, template: str, status: int = 200, **context: object) -> Response:
    name = visit.campaign.ask("status", recent=1)["name"]
    return visit.render(template, status=status, campaign_name=name, **context)


def render_form(
    visit: Visit, template: str, offer: Offer, form: Form, status: int = 200, **context: object
) -> Response:
    return render(
        visit,
        template,
        status=REFUSED if form.refused and visit.method == "POST" else status,
        here="do",
        offer=offer,
        form=form,
        choices=Choices(visit.campaign),
        currency=visit.campaign.currency,
        **context,
    )
