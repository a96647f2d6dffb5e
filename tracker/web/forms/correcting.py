"""`/correct/N`: drawing up a correction, from one edit or from several judged together."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urlencode

from starlette.responses import Response

from tracker.campaign import Campaign
from tracker.engine.inputs import declare
from tracker.engine.kinds import WHY
from tracker.errors import Refusal, TrackerError
from tracker.queries.show import ShownJson
from tracker.services.preview import CorrectionJson
from tracker.web.forms.choices import Choices
from tracker.web.forms.consent import Preview, Remedy, preview_or_make
from tracker.web.forms.edits import DraftEdit, edit_in, edit_of, new_edit
from tracker.web.forms.form import Form
from tracker.web.forms.offers import Offer, story_commands
from tracker.web.forms.outcomes import Outcome, show_outcome
from tracker.web.forms.problems import Problem, problem_of
from tracker.web.forms.visits import REFUSED, STALE, filled_in, posted, render, render_form
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit

_WHY = declare(
    "correct", "", (), (WHY._replace(help="It is kept in the log, beside the correction."),)
)
_LATEST = 25
_READY_MADE: dict[str, Callable[..., CorrectionJson]] = {"session undo": Campaign.undo_session}
_READY_MADE["board lose"] = Campaign.choose_loss


class Draft:
    """A correction as its page holds it. Edit 0 posts `e0-verb`, and its fields as `e0.ship`."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.edits: list[DraftEdit] = []
        self.why = filled_in(visit, Form(_WHY))
        self.problem: Problem | None = None
        self.remedies: list[Remedy] = []

    @property
    def forms(self) -> list[Form]:
        return [edit.form for edit in self.edits if edit.form]

    @property
    def refused(self) -> bool:
        return bool(self.problem) or any(form.refused for form in (*self.forms, self.why))

    def read(self) -> None:
        visit, index = self.visit, 0
        while verb := posted(visit, f"e{index}-verb"):
            targets = posted(visit, f"e{index}-entries").split()
            edit = new_edit(verb, targets, posted(visit, f"e{index}-command"))
            if edit.form:
                edit.form.prefix = f"e{index}."
                filled_in(visit, edit.form)
            if posted(visit, "remove") != str(index):
                self.edits.append(edit)
            index += 1

    def extend(self) -> None:
        """With the edit or the remedy that a button asked for."""
        visit = self.visit
        self.edits += filter(None, map(edit_in, posted(visit, "remedy").splitlines()))
        if posted(visit, "step") == "add":
            targets = posted(visit, "add-entries").replace(",", " ").split()
            verb, command = posted(visit, "add-verb"), posted(visit, "add-command")
            self.edits.append(edit_of(visit.campaign, verb, targets, command))

    def submit(self) -> Preview | Outcome | None:
        complete = [form.check() for form in (*self.forms, self.why)]
        if not all(complete):
            return None
        visit = self.visit
        edits = [each for edit in self.edits for each in edit.for_campaign(visit.campaign_path)]
        correct = partial(visit.campaign.correct, edits, self.why.typed["reason"][0])
        return preview_or_make(visit, correct, edits)

    def refuse(self, error: TrackerError) -> None:
        """Edits that it suggests become buttons, in place of lines for a file."""
        lines = [line for line in error.advice if isinstance(line, str) and edit_in(line)]
        if lines:
            self.remedies = [Remedy([line]) for line in lines]
            error.advise("It could stand with one of the further edits offered here.")
        suspects = [form for form in (*self.forms, self.why) if form.at_fault(error)]
        if suspects or len(self.forms) == 1:
            (suspects or self.forms)[0].refuse(error)
        else:
            self.problem = problem_of(error)


def _usual_verb(shown: ShownJson) -> str:
    if not shown["in_force"]:
        return "restore"
    return "amend" if shown["kind"] == "game" or "inserted" in shown else "void"


@page("/correct/{entry}", methods=("GET", "POST"))
def correct(visit: Visit) -> Response:
    key, draft, preview = visit.params["entry"], Draft(visit), None
    try:
        shown = visit.ask("show", entry=key)
    except Refusal as refusal:
        return _choose_an_entry(visit, "amend", key, problem_of(refusal))
    verb, command = visit.params.get("verb") or _usual_verb(shown), visit.params.get("kind", "")
    try:
        if visit.method == "POST":
            draft.read()
            draft.extend()
            if posted(visit, "step") != "add":  # a new edit has still to be filled in
                preview = draft.submit()
        elif verb != "insert" or command:
            draft.edits = [
                edit_of(visit.campaign, verb, [key, *visit.params.getlist("and")], command)
            ]
    except TrackerError as error:
        if posted(visit, "step") == "add":
            draft.problem = problem_of(error)
        else:
            draft.refuse(error)
    if isinstance(preview, Outcome):
        return show_outcome(visit, preview)
    for index, edit in enumerate(draft.edits):
        if edit.form:
            edit.form.prefix = f"e{index}."
    status = STALE if preview and preview.held_back else 200
    return render(
        visit,
        "forms/correct.html",
        status=REFUSED if draft.refused else status,
        shown=shown,
        key=key,
        verb=verb,
        command=command,
        draft=draft,
        preview=preview,
        commands=story_commands(),
        choices=Choices(visit.campaign),
        currency=visit.campaign.currency,
    )


def _choose_an_entry(visit: Visit, verb: str, typed: str, problem: Problem | None) -> Response:
    text = visit.params.get("q", "").strip()
    try:
        found = visit.ask("log", limit=_LATEST, all=True, search=text or None)
    except Refusal as refusal:
        found, problem = [], problem_of(refusal)
    return render(
        visit,
        "forms/entries.html",
        status=REFUSED if problem else 200,
        here="do",
        verb=verb,
        typed=typed,
        text=text,
        problem=problem,
        entries=[each for each in reversed(found) if each["kind"] not in ("undo", "redo")],
    )


def _begin(visit: Visit, offer: Offer) -> Response:
    """`amend`, `void` and the like all start from an entry."""
    verb = "" if offer.name in ("correct", "show") else offer.name
    typed = " ".join([*visit.params.getlist("entry"), *visit.params.getlist("entries")])
    targets = typed.replace(",", " ").split()
    if not targets:
        return _choose_an_entry(visit, verb, "", None)
    query = {"verb": verb, "and": targets[1:], "reason": visit.params.get("reason", "").strip(".")}
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return visit.redirect(f"/correct/{quote(targets[0], safe='')}?{given}".rstrip("?"))


def _ready_made(visit: Visit, offer: Offer) -> Response:
    """A correction that has a command, and so a form, of its own."""
    campaign, form, preview = visit.campaign, filled_in(visit, Form(offer.declaration)), None
    if visit.method == "POST" and form.check():
        args = form.args(visit.campaign_path)
        decisive = {name: value for name, value in args.items() if name != "reason"}
        try:
            preview = preview_or_make(
                visit, partial(_READY_MADE[offer.name], campaign, **args), decisive
            )
        except TrackerError as error:
            form.refuse(error)
    if isinstance(preview, Outcome):
        return show_outcome(visit, preview)
    status = STALE if preview and preview.held_back else 200
    return render_form(visit, "forms/ready_made.html", offer, form, status, preview=preview)


SCREENS = {
    **dict.fromkeys(("amend", "insert", "void", "restore", "correct", "show"), _begin),
    **dict.fromkeys(_READY_MADE, _ready_made),
}
