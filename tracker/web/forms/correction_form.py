"""A correction while it is drawn up: its edits, its reason, and what is wrong with them."""

import re
from functools import partial

from tracker.engine.inputs import declare
from tracker.engine.kinds import WHY
from tracker.errors import TrackerError
from tracker.game.catalogue import COMMANDS
from tracker.presentation.suggestions import Tip
from tracker.web.forms.consent import Preview, Remedy, preview_or_make
from tracker.web.forms.edits import EditForm, edit_in, edit_of, insertion_line, new_edit
from tracker.web.forms.form import Form
from tracker.web.forms.outcomes import Outcome
from tracker.web.forms.problems import Problem, problem_of
from tracker.web.forms.responses import filled_in, posted
from tracker.web.server.request_context import RequestContext

_WHY = declare(
    "correct", "", (), (WHY._replace(help="It is kept in the log, beside the correction."),)
)


class CorrectionForm:
    """A correction as its page holds it. Edit 0 posts `e0-verb`, and its fields as `e0.ship`."""

    def __init__(self, request: RequestContext) -> None:
        self.request = request
        self.edits: list[EditForm] = []
        self.why = filled_in(request, Form(_WHY))
        self.problem: Problem | None = None
        self.remedies: list[Remedy] = []

    @property
    def forms(self) -> list[Form]:
        return [edit.form for edit in self.edits if edit.form]

    @property
    def refused(self) -> bool:
        return bool(self.problem) or any(form.refused for form in (*self.forms, self.why))

    def read(self) -> None:
        request, index = self.request, 0
        while verb := posted(request, f"e{index}-verb"):
            targets = posted(request, f"e{index}-entries").split()
            edit = new_edit(verb, targets, posted(request, f"e{index}-command"))
            if edit.form:
                edit.form.prefix = f"e{index}."
                filled_in(request, edit.form)
            if posted(request, "remove") != str(index):
                self.edits.append(edit)
            index += 1

    def extend(self) -> None:
        """With the edit or the remedy that a button asked for."""
        request = self.request
        if first := edit_in(posted(request, "first")):
            self.edits.insert(0, first)
        self.edits += filter(None, map(edit_in, posted(request, "remedy").splitlines()))
        if posted(request, "step") == "add":
            targets = posted(request, "add-entries").replace(",", " ").split()
            verb, command = posted(request, "add-verb"), posted(request, "add-command")
            self.edits.append(edit_of(request.campaign, verb, targets, command))

    def submit(self) -> Preview | Outcome | None:
        complete = [form.check() for form in (*self.forms, self.why)]
        if not all(complete):
            return None
        request = self.request
        edits = [each for edit in self.edits for each in edit.for_campaign(request.campaign_path)]
        correct = partial(request.campaign.correct, edits, self.why.typed["reason"][0])
        return preview_or_make(request, correct, edits)

    def _concerned(self, error: TrackerError) -> list[EditForm]:
        """The edits of the entry that a refusal starts by naming, or else all of them."""
        named = re.match(
            r"(?:Entry|The new entry cannot stand before entry) ([0-9.]+)", error.message
        )
        return [edit for edit in self.edits if named and named[1] in edit.targets] or self.edits

    def _offer_edits(self, error: TrackerError, before: str) -> None:
        """What it suggests doing first becomes a further edit: done today, it would not help."""
        kept: list[str | Tip] = []
        for advice in error.advice:
            if isinstance(advice, Tip) and advice.suggestion.command in COMMANDS:
                self.remedies.append(Remedy([insertion_line(before, advice.suggestion)]))
            elif isinstance(advice, str) and edit_in(advice):
                self.remedies.append(Remedy([advice]))
            elif "tracker correct" not in advice:
                kept.append(advice)
        if self.remedies:
            error.advise([*kept, "It could stand after one of the further edits offered here."])

    def refuse(self, error: TrackerError) -> None:
        edits = self._concerned(error)
        if edits and edits[0].targets[0] != "1":  # nothing can come before the founding
            self._offer_edits(error, edits[0].targets[0])
        forms = [edit.form for edit in edits if edit.form]
        suspects = [form for form in (*forms, self.why) if form.at_fault(error)]
        if suspects or len(forms) == 1:
            (suspects or forms)[0].refuse(error)
        else:
            self.problem = problem_of(error)
