"""Recording an entry, and asking at a terminal for whatever it still needs."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from tracker.cli.output import Json
from tracker.cli.render import entries, odds
from tracker.cli.terminal import Terminal
from tracker.engine.commands import Args
from tracker.engine.runner import new_seed
from tracker.errors import Question, Refusal
from tracker.game.catalogue import COMMANDS


class TakeBack(Exception):
    """`undo` was typed at a question in guided play."""


class Ask(NamedTuple):
    key: str
    prompt: str
    choices: tuple[str, ...] = ()
    enter: str = ""  # what an empty answer does; without it one is required


class Form(NamedTuple):
    """A command on its way to being whole."""

    command: str
    args: Args
    hold: Collection[str] = ()  # dice and choices to ask for, not roll or assume
    further: Callable[[Args], Ask | None] = lambda answers: None
    fill: Callable[[Args], Args] | None = None  # turns answers into arguments
    draft: str = ""  # the name its answers are kept under between runs


def _flag_for(command: str, key: str, answer: str) -> str:
    """`6 5` is dice, `9` or `=11` their total; `14` is a location die, and `head` a location."""
    first, *other = COMMANDS[command].inputs_for(key)
    if key == "location":
        return first if answer.isdigit() else other[0]
    return other[0] if other and re.fullmatch("[2-9]|10|=.*", answer) else first


def _as_args(form: Form, answers: Args) -> Args:
    if form.fill:
        return form.fill(answers)
    return {
        _flag_for(form.command, key, answer): answer.removeprefix("=")
        for key, answer in answers.items()
        if answer
    }


def _ask_for(question: Question, form: Form) -> Ask:
    if question.key not in form.hold:
        return Ask(question.key, question.prompt, question.choices)
    enter = f"for {question.blank}" if question.choices else "rolls"
    return Ask(question.key, question.prompt, question.choices, enter)


def _in_typed_terms(refusal: Refusal) -> Refusal:
    if "--total" in refusal.hint:
        return Refusal(refusal.message, "Type both dice, like 6 5, or a total, like =11.")
    return Refusal(refusal.message, refusal.hint)


def fill_in(terminal: Terminal, form: Form) -> Json:
    """Ask until the command can be recorded. No lock is held while a question waits."""
    campaign = terminal.campaign
    kept = campaign._draft(form.draft) if form.draft else {}
    answers: Args = kept.get("answers", {})
    args = dict(form.args)
    if COMMANDS[form.command].dice_inputs() and args.get("seed") is None:
        args["seed"] = kept.get("seed") or new_seed()  # so that asking again rolls nothing anew
    while True:
        hold, ask = set(form.hold) - answers.keys(), form.further(answers)
        try:
            with campaign.batch():
                given = args | _as_args(form, answers)
                result = campaign.record(form.command, dry_run=bool(ask), _hold=hold, **given)
                if not ask:
                    if form.draft:
                        campaign._draft(form.draft, {})
                    return result
        except Refusal as refusal:
            wanted = refusal.key if isinstance(refusal, Question) else ""
            flags = COMMANDS[form.command].inputs_for(wanted)
            # A loss that does not fit is asked for again: refusing would throw rolled dice away.
            typed = wanted != "lose" and any(form.args.get(flag) is not None for flag in flags)
            if isinstance(refusal, Question) and wanted not in answers and not typed:
                ask = ask if ask and ask.key == wanted else _ask_for(refusal, form)
            elif answers and not typed:
                terminal.out.complain(_in_typed_terms(refusal))
                answers.popitem()
                continue
            else:
                raise
        assert ask
        if form.draft:
            campaign._draft(
                form.draft, {"seed": args.get("seed"), "answers": answers, "args": form.args}
            )
        try:
            answer = terminal.ask(ask.prompt, ask.choices, ask.enter)
        except TakeBack:
            if not answers:
                raise
            terminal.out.say(f"Took back: {answers.popitem()[1] or 'Enter'}", "quiet")
            continue
        if answer or ask.enter:
            answers[ask.key] = answer


def _follow_ups(command: str, args: Args) -> set[str]:
    """Whoever typed some dice has the rest on the table too."""
    if command == "board roll":
        typed = args.get("attacker") or args.get("defender")
        return {"lose", *(("attacker", "defender") if typed else ())}
    typed = command == "action injury" and (args.get("dice") or args.get("total"))
    return {"damage", "location"} if typed else set()


def _before_the_first_round(terminal: Terminal, result: Json) -> None:
    fight = terminal.campaign.ask("board show", boarding=f"#{result['entry']}")
    if fight["result"] != "open":
        return
    try:
        chances = terminal.campaign.ask(
            "odds board", attacker=fight["attacker"], defender=fight["defender"]
        )
    except Refusal:  # too many dice to count
        chances = None
    ships = [
        terminal.campaign.ask("ship show", ship=fight[s], recent=0)
        for s in ("attacker", "defender")
    ]
    odds.opening(terminal.out, chances, ships)


def tell(terminal: Terminal, command: str, result: Json) -> None:
    if terminal.json:
        return terminal.out.json(result)
    entries.recorded(terminal.out, result)
    if command == "board start":
        _before_the_first_round(terminal, result)
    return None if terminal.guided else entries.upcoming(terminal.out, result["next"])


def _confirm_short_ransom(terminal: Terminal, args: Args) -> None:
    trial = terminal.campaign.record("ransom pay", dry_run=True, **args)
    if "demanded" in trial:
        paid, demanded = trial["events"][0]["amount"], trial["demanded"]
        question = (
            f"Let {terminal.out.money(paid)} settle the {terminal.out.money(demanded)} demanded"
        )
        if terminal.ask(question, ("yes", "no"), "for no").lower() not in ("y", "yes"):
            raise Refusal("The ransom was not paid.", "Leave out the AMOUNT to pay it in full.")


def enter(terminal: Terminal, command: str, args: Args) -> None:
    if terminal.interactive and not args.get("dry_run") and command != "import roster":
        args.pop("dry_run", None)
        if command == "ransom pay" and args.get("amount"):
            _confirm_short_ransom(terminal, args)
        result = fill_in(terminal, Form(command, args, _follow_ups(command, args)))
    else:
        result = terminal.campaign.record(command, **args)
    tell(terminal, command, result)
