"""The last question of any task whose entry would give a secret away. It is the game master's."""

from collections.abc import Iterable, Sequence

from tracker.engine.events import Event
from tracker.engine.narrator import Narrator
from tracker.errors import Refusal
from tracker.game.secrets.events import SecretRevealed
from tracker.game.secrets.records import Secret
from tracker.guide.flow import CalledOff
from tracker.guide.questions import Answers, Ask, pick
from tracker.support.text import listed

_KEY = "give away "  # and the secrets' entries, so that agreeing to one is agreeing to no other
_CHOICES = ("yes", "no")


def is_about_a_secret(key: str) -> bool:
    return key.startswith(_KEY)


def title(narrator: Narrator, secret: Secret) -> str:
    if secret.subject and not secret.parties:
        return narrator.name(secret.subject)
    return f"the secret of entry {secret.when.entry}"


def revealed(events: Iterable[Event], *, given_away: bool) -> list[SecretRevealed]:
    return [e for e in events if isinstance(e, SecretRevealed) and e.given_away == given_away]


def questions(narrator: Narrator, answers: Answers, events: Sequence[Event]) -> list[Ask]:
    secrets = [narrator.state[event.secret] for event in revealed(events, given_away=True)]
    if not secrets:
        return []
    key = _KEY + " ".join(secret.when.entry for secret in secrets)
    what = listed(title(narrator, secret) for secret in secrets)
    if key not in answers:
        prompt = f"This gives away {what} to the players. Record it"
        return [Ask(key, prompt, "choice", _CHOICES, blank="for no")]
    answer = pick(answers[key] or "no", _CHOICES)
    if answer == "no":
        raise CalledOff(f"Nothing was recorded, so the players still do not know of {what}.")
    if answer != "yes":
        raise Refusal("That is not one of the choices.", "Choose yes or no.")
    return []
