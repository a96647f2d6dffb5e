"""Which ships and characters are secret, for marking them wherever they are listed."""

from tracker.game.secrets.records import NAMEABLE, secret_behind
from tracker.queries.declaring import query
from tracker.queries.view import View


@query("secret names")
def secret_names(view: View) -> list[str]:
    """The names of secret ships and characters, and of the secret people aboard those ships."""
    state, found = view.state, []
    for secret in filter(None, map(state.find, NAMEABLE.ids(state))):
        subject = state.lookup(secret.subject or "")
        found += [subject, *state.each(getattr(subject, "people", ()))]
    names = (getattr(record, "name", "") for record in found if secret_behind(state, record))
    return sorted(set(filter(None, names)))
