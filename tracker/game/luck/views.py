"""Luck as a terminal shows it: bars beside the fair line."""

from tracker.game.luck import wording
from tracker.game.luck.queries import DieJson, LuckJson, RollerJson
from tracker.presentation.columns import Page, Writer, shows
from tracker.presentation.suggestions import Blank, tip
from tracker.support.text import plural

_FAIR_BAR = 16  # columns, unless the longest bar would then pass twice that


def _bars(out: Writer, die: DieJson) -> None:
    fair, most = die["count"] / die["sides"], max(die["faces"])
    scale = _FAIR_BAR / max(fair, most / 2)
    line = round(fair * scale)
    for face, count in enumerate(die["faces"], 1):
        bar = ("█" * round(count * scale)).ljust(line)
        out.say(f"  {face:>4}  {count:>{len(f'{most:,}')},}  {bar[:line]}|{bar[line:]}")


def _roller(out: Writer, roller: RollerJson, in_full: bool) -> None:
    out.heading(f"{roller['name']} ({roller['kind']})".removesuffix(" (table)"))
    for die in roller["dice"]:
        out.say(f"  {wording.die_title(die)}")
        if wording.is_drawn(die, in_full):
            _bars(out, die)
    verdict = "" if roller["chance"] is None else f"{wording.VERDICTS[roller['verdict']]}: "
    told = verdict + roller["chance_in_words"]
    out.say(f"  {told[0].upper()}{told[1:]}.")
    for note in wording.left_out(roller):
        out.say(f"  {note}", "quiet")
    for label, got, expected, aside in wording.outcomes(roller):
        also = f" ({aside})" if aside else ""
        out.say(f"  {label}: {got:,}, against {wording.figure(expected)} expected{also}.")


@shows("luck", page=lambda answer, args: Page("luck", answer["session"], args.get("who")))
def luck(out: Writer, answer: LuckJson) -> None:
    rollers, during = answer["rollers"], answer["session"]
    when = f" in session {during}" if during else ""
    if not rollers:
        out.say(f"No dice have been thrown{when}.")
        return
    out.say(f"Luck{when}", "title")
    shown = wording.featured(rollers)
    for roller in shown:
        in_full = len(rollers) == 1 or roller["verdict"] == "uneven"
        _roller(out, roller, in_full)
    out.gap()
    if any(roller["dice"] for roller in shown):
        out.say("The line | marks what fair dice give on average.", "quiet")
    if any(roller["verdict"] == "uneven" for roller in shown):
        out.say(wording.NO_PROOF, "quiet")
    if others := len(rollers) - len(shown):
        lead = f"Not shown: {plural(others, 'other')}, none uneven. To see one"
        out.tip(tip(lead, "luck", Blank("WHO")))
