"""`/welcome`: founding a campaign, or bringing one in, where there is none yet."""

from pathlib import Path

from starlette.responses import Response

from tracker.campaign import Campaign
from tracker.errors import Refusal, TrackerError
from tracker.game.catalogue import COMMANDS
from tracker.web.forms import shelf
from tracker.web.forms.choices import Choices
from tracker.web.forms.form import Form
from tracker.web.forms.problems import Problem, advice_in, problem_of
from tracker.web.forms.sample import play_sample
from tracker.web.forms.visits import REFUSED, filled_in, posted
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit

_A_DATABASE = b"SQLite format 3"


def _name_of(path: Path) -> str:
    try:
        with Campaign.open(path) as campaign:
            return campaign.ask("status", recent=1)["name"]
    except TrackerError:
        return "A campaign that cannot be opened"


def _found(visit: Visit, form: Form, notes: list[str]) -> str | None:
    with Campaign.create(visit.campaign_path, **form.args(visit.campaign_path)) as campaign:
        notes += campaign.notes
    if notes:
        return None
    return "/import" if posted(visit, "step") == "import" else "/"


def _bring_in(visit: Visit, draft: Path) -> None:
    """A backup, or an exported log. Its first bytes say which."""
    if "copy" not in visit.uploads:
        raise Refusal("Choose a file: a backup, or an exported log.")
    copy = visit.uploads["copy"]
    with copy.open("rb") as file:
        is_database = file.read(len(_A_DATABASE)) == _A_DATABASE
    if not is_database:
        Campaign.import_log(copy, draft, encoding=posted(visit, "encoding") or None).close()
    else:
        with Campaign.open(copy) as campaign:
            campaign.backup(draft)


def _begin_with(visit: Visit, step: str) -> None:
    """It is made aside and then copied in whole, so no seat sees half a campaign."""
    draft = visit.scratch / "campaign.db"
    if step == "sample":
        play_sample(draft)
    else:
        _bring_in(visit, draft)
    with Campaign.open(draft) as campaign:
        campaign.backup(visit.campaign_path)


def _take_step(visit: Visit, step: str, form: Form, notes: list[str]) -> str | None:
    """Where to go next. None if the form was refused, or there are `notes` to read first."""
    if step == "put away":
        shelf.put_away(visit.campaign_path)
        return "/welcome"
    if step == "take out":
        shelf.take_out(visit.campaign_path, posted(visit, "number"))
    elif step in ("sample", "copy"):
        _begin_with(visit, step)
    else:
        return _found(visit, form, notes) if form.check() else None
    return "/"


@page("/welcome", methods=("GET", "POST"), needs_campaign=False)
def welcome(visit: Visit) -> Response:
    path, step = visit.campaign_path, posted(visit, "step")
    form = filled_in(visit, Form(COMMANDS["init"].declaration()))
    problem: Problem | None = None
    notes: list[str] = []
    if visit.method == "POST":
        try:
            if destination := _take_step(visit, step, form, notes):
                return visit.redirect(destination)
        except TrackerError as error:
            if step in ("found", "import"):
                form.refuse(error)
            else:
                problem = problem_of(error)
    current = _name_of(path) if path.exists() else None
    return visit.render(
        "forms/welcome.html",
        status=REFUSED if problem or form.refused else 200,
        form=form,
        choices=Choices(None),
        on_the_table=current,
        no_campaign=current is None,
        problem=problem,
        notes=[advice_in(note, form.declaration) for note in notes],
        folder=path.parent,
        shelved={
            key: (_name_of(file), file.name) for key, file in shelf.on_the_shelf(path).items()
        },
    )
