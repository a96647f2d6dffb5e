"""The questions that carry a waiting task through to its entry."""

from tracker.cli.calls import Args
from tracker.cli.entering import Ask, Form
from tracker.cli.output import Json
from tracker.engine.commands import Args
from tracker.rules.rulebook import ATTITUDES, OUTCOMES
from tracker.text import slug


def pick(answer: str, choices: tuple[str, ...] | list[str]) -> str:
    """The one choice that an answer begins, or else the answer."""
    begun = [choice for choice in choices if slug(answer) and choice.startswith(slug(answer))]
    return begun[0] if len(begun) == 1 else answer


def _result(task: Json) -> Form:
    def further(answers: Args) -> Ask | None:
        result = pick(answers.get("result", ""), task["results"])
        taken = result in ("captured", "subdued") or (result == "lost" and task["capture_if_lost"])
        asks = [Ask("result", f"The result for {task['character']}", tuple(task["results"]))]
        asks += [Ask("feat", "Which feat", tuple(task["feats"]), "skips")] * bool(task["feats"])
        asks += [Ask("foe", "The officer's name", enter="skips")] * ("subdued" in task["results"])
        asks += [Ask("ransom", "Ransom demanded", enter="for none")] * taken
        asks.append(Ask("damage", f"Damage that {task['character']} took", enter="for none"))
        asks += [Ask("location", "Where", enter="skips")] * (
            answers.get("damage", "") not in ("", "0")
        )
        return next((ask for ask in asks if ask.key not in answers), None)

    def fill(answers: Args) -> Args:
        choices = {"result": task["results"], "feat": task["feats"]}
        return {
            key: pick(answer, choices.get(key, ())) for key, answer in answers.items() if answer
        }

    return Form("action resolve", {"character": task["character"]}, (), further, fill)


def _outcome(task: Json) -> Form:
    ask = Ask("outcome", f"How did it go for {task['ship']}", OUTCOMES)
    return Form(
        "action outcome",
        {"ship": task["ship"]},
        further=lambda answers: None if answers else ask,
        fill=lambda answers: {key: pick(answer, OUTCOMES) for key, answer in answers.items()},
    )


def form_for(task: Json) -> Form:
    """For a round, an outcome, a roll or a result."""
    match task["step"]:
        case "round":
            return Form("board roll", {"ship": task["ship"]}, ("attacker", "defender", "lose"))
        case "outcome":
            return _outcome(task)
        case "resolve":
            return _result(task)
    hold = task["step"], "damage", "location"
    return Form(f"action {task['step']}", {"character": task["character"]}, hold)


def attitudes(args: Args, party: list[str]) -> Form:
    def further(answers: Args) -> Ask | None:
        waiting = (name for name in party if name not in answers)
        return next((Ask(n, f"{n} is", ATTITUDES, "for average") for n in waiting), None)

    def fill(answers: Args) -> Args:
        return {"party": [f"{name}:{pick(answers.get(name, ''), ATTITUDES)}" for name in party]}

    return Form("action start", args, (), further, fill)
