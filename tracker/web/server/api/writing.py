"""The game master's writes. Each is one call of `Campaign`."""

from collections.abc import Callable, Collection
from functools import partial

from tracker.campaign import Campaign
from tracker.engine.kinds import several
from tracker.errors import Refusal
from tracker.guide import autoplay
from tracker.services.correcting import Consent
from tracker.services.recording import RecordedJson
from tracker.text import shown, whole
from tracker.web.server.api.keywords import Keywords, body_of, check_known, for_command
from tracker.web.server.visit import Visit


def _body(visit: Visit, required: Collection[str] = (), optional: Collection[str] = ()) -> Keywords:
    given = body_of(visit)
    check_known(visit.uploads, ())
    check_known(given, (*required, *optional), required)
    return given


def record(command: str, visit: Visit) -> object:
    args = for_command(command, body_of(visit), visit.uploads, also=("seed", "dry_run"))
    return visit.campaign.record(command, **args)


def _found(visit: Visit) -> object:
    args = for_command("init", body_of(visit), visit.uploads, also=())
    Campaign.create(visit.campaign_path, args.pop("name", None), **args).close()
    return visit.ask("show", entry=1)


def _undo(visit: Visit) -> object:
    return visit.campaign.undo(**_body(visit, optional=("count",)))


def _redo(visit: Visit) -> object:
    return visit.campaign.redo(**_body(visit, optional=("count",)))


def _void_or_restore(verb: str, visit: Visit) -> object:
    given = _body(visit, ("entries", "reason"), Consent._fields)
    edits = [(verb, entry) for entry in several(given.pop("entries"))]
    return visit.campaign.correct(edits, **given)


def _amend_or_insert(verb: str, visit: Visit) -> object:
    given = _body(visit, ("entry", "command", "reason"), ("args", *Consent._fields))
    command = given.pop("command")
    args = for_command(command, given.pop("args", {}), {})
    return visit.campaign.correct([(verb, given.pop("entry"), command, args)], **given)


def _correct(visit: Visit) -> object:
    given = _body(visit, ("edits", "reason"), Consent._fields)
    edits = several(given.pop("edits"))
    for edit in edits:
        if not isinstance(edit, list):
            raise Refusal(f"{shown(edit)} is not an edit.", 'Give a list, like ["void", 17].')
        if len(edit) > 3:
            for_command(edit[2], edit[3], {})
    return visit.campaign.correct(edits, **given)


def _undo_session(visit: Visit) -> object:
    return visit.campaign.undo_session(**_body(visit, ("number",), ("reason", *Consent._fields)))


def _choose_loss(visit: Visit) -> object:
    return visit.campaign.choose_loss(**_body(visit, ("loss",), ("ship", *Consent._fields)))


def _run_json(visit: Visit, results: list[RecordedJson]) -> object:
    return {
        "entry": results[-1]["entry"] if results else None,
        "entries": [result["entry"] for result in results],
        "events": [event for result in results for event in result["events"]],
        "lines": [line for result in results for line in result["lines"]],
        "next": visit.ask("agenda", recent=20),
    }


def _fight_out(visit: Visit) -> object:
    given = _body(visit, optional=("ship", "seed"))
    return _run_json(visit, visit.campaign.guide.fight_out(given.get("ship"), _seeds(given)))


def _roll_out(visit: Visit) -> object:
    seeds = _seeds(_body(visit, optional=("seed",)))
    visit.campaign.guide.check_an_action_can_run(can_ask=False)
    return _run_json(visit, visit.campaign.guide.roll_out(seeds))


def _seeds(given: Keywords) -> autoplay.Seeds:
    seed = given.get("seed")
    return autoplay.seeds_from(None if seed is None else whole(seed, "seed", -(2**63), 2**63))


def _rebuild(visit: Visit) -> object:
    _body(visit)
    return visit.campaign.rebuild()


ROUTES: dict[str, Callable[[Visit], object]] = {
    "init": _found,
    "undo": _undo,
    "redo": _redo,
    "void": partial(_void_or_restore, "void"),
    "restore": partial(_void_or_restore, "restore"),
    "amend": partial(_amend_or_insert, "amend"),
    "insert": partial(_amend_or_insert, "insert"),
    "correct": _correct,
    "session undo": _undo_session,
    "board lose": _choose_loss,
    "board run": _fight_out,
    "action run": _roll_out,
    "rebuild": _rebuild,
}
