"""`/welcome`: founding a campaign, or bringing one in, where there is none yet."""

from pathlib import Path

from starlette.responses import Response

from tracker.backend import Backend
from tracker.campaign import Campaign
from tracker.errors import Refusal, TrackerError
from tracker.game.catalogue import COMMANDS
from tracker.web.forms import archive
from tracker.web.forms.choices import Choices
from tracker.web.forms.form import Form
from tracker.web.forms.problems import Problem, advice_in, problem_of
from tracker.web.forms.responses import REFUSED, filled_in, posted
from tracker.web.forms.sample import play_sample
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import page

_A_DATABASE = b"SQLite format 3"


def _name_of(path: Path) -> str:
    try:
        with Campaign.open(path) as campaign:
            return campaign.ask("status", recent=1)["name"]
    except TrackerError:
        return "A campaign that cannot be opened"


def _found(request: RequestContext, form: Form, notes: list[str]) -> str | None:
    with Backend.create(request.campaign_path, **form.args(request.campaign_path)) as campaign:
        notes += campaign.notes
    if notes:
        return None
    return "/import" if posted(request, "step") == "import" else "/"


def _bring_in(request: RequestContext, draft: Path) -> None:
    """A backup, or an exported log. Its first bytes say which."""
    if "copy" not in request.uploads:
        raise Refusal("Choose a file: a backup, or an exported log.")
    copy = request.uploads["copy"]
    with copy.open("rb") as file:
        is_database = file.read(len(_A_DATABASE)) == _A_DATABASE
    if not is_database:
        Campaign.import_log(copy, draft, encoding=posted(request, "encoding") or None).close()
    else:
        with Campaign.open(copy) as campaign:
            campaign.backup(draft)


def _begin_with(request: RequestContext, step: str) -> None:
    """It is made aside and then copied in whole, so no seat sees half a campaign."""
    draft = request.scratch / "campaign.db"
    if step == "sample":
        play_sample(draft)
    else:
        _bring_in(request, draft)
    with Campaign.open(draft) as campaign:
        campaign.backup(request.campaign_path)


def _take_step(request: RequestContext, step: str, form: Form, notes: list[str]) -> str | None:
    """Where to go next. None if the form was refused, or there are `notes` to read first."""
    if step == "put away":
        archive.put_away(request.campaign_path)
        return "/welcome"
    if step == "take out":
        archive.take_out(request.campaign_path, posted(request, "number"))
    elif step in ("sample", "copy"):
        _begin_with(request, step)
    else:
        return _found(request, form, notes) if form.check() else None
    return "/"


@page("/welcome", methods=("GET", "POST"), needs_campaign=False)
def welcome(request: RequestContext) -> Response:
    path, step = request.campaign_path, posted(request, "step")
    form = filled_in(request, Form(COMMANDS["init"].declaration()))
    problem: Problem | None = None
    notes: list[str] = []
    if request.method == "POST":
        try:
            if destination := _take_step(request, step, form, notes):
                return request.redirect(destination)
        except TrackerError as error:
            if step in ("found", "import"):
                form.refuse(error)
            else:
                problem = problem_of(error)
    current = _name_of(path) if path.exists() else None
    return request.render(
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
            key: (_name_of(file), file.name) for key, file in archive.on_the_shelf(path).items()
        },
    )
