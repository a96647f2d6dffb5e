"""The chronicle: one HTML page for the players, which needs no network."""

from base64 import b64encode
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracker.campaign import Campaign
from tracker.rules.coins import CURRENCIES, mixed_number
from tracker.rules.terms import share_words, term
from tracker.text import plural
from tracker.web.chronicle.charts import charts
from tracker.web.chronicle.scenes import boarding_steps, wounds_by_place

_HERE = Path(__file__).parent


def chronicle_html(campaign: Campaign, **when: Any) -> str:
    told = campaign.ask("chronicle", **when)
    currency = CURRENCIES[told["status"]["currency"]]
    pages = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"term": term, "shares": share_words, "mixed": mixed_number, "plural": plural}
    pages.filters.update(helpers, money=currency.spell, places=wounds_by_place)
    style, script = ((_HERE / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    sessions = {session["number"]: session for session in told["sessions"]}
    nights = groupby(told["story"], lambda frame: frame["session"])
    return pages.get_template("page.html").render(
        told,
        nights=[(sessions.get(number), list(frames)) for number, frames in nights],
        steps=boarding_steps(told["story"]),
        charts=charts(told["story"], currency),
        style=Markup(style),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
