"""What a player, or the whole table, is shown. This is the one place that decides it.

A viewer's queries run on a `SeenView`, whose state and log simply lack what is kept from them.
No query or front end filters anything, so none can forget to.
"""

from collections import Counter
from collections.abc import Container, Iterator
from copy import copy
from functools import cached_property

from tracker.errors import Refusal, blaming
from tracker.game.calendar.records import Session
from tracker.game.catalogue import apply_steps
from tracker.game.secrets.records import Secret
from tracker.history.places import Point, key_of
from tracker.history.state import Overlay, State
from tracker.queries.censor import Censor
from tracker.queries.hidden import Hidden
from tracker.queries.players import players
from tracker.queries.retold_log import RetoldLog
from tracker.queries.seen_log import SeenLog
from tracker.queries.seen_state import SeenState
from tracker.queries.view import Frame, View
from tracker.store.log import Log
from tracker.store.projections import Projections
from tracker.store.timeline import state_at
from tracker.support.text import clean, close_to, listed, name_key, shown

TABLE = "table"  # the viewer who knows only what every player does
PLAYER_NAMED_TABLE = "player:table"  # as a viewer, since the name alone means everyone


class SeenView(View):
    """`player` is a player's name key, or empty for the table."""

    def __init__(
        self, real: View, player: str, present: "SeenView | None" = None, hindsight: bool = False
    ) -> None:
        self._real = real
        self._player = player
        self._later = present
        # An earlier state knows nothing of the secrets that have been recorded or struck out since.
        also: list[Container[str]] = [present._hidden] if present else []
        if isinstance(real.log, RetoldLog):
            also.append(real.log.hidden_since)
        self._hidden: Hidden = (
            present._hidden if present and hindsight else Hidden(player, real.state, also)
        )
        self._censor: Censor = present._censor if present else Censor(real.log, self._hidden)
        self._seen_log: SeenLog = SeenLog(real.log, self._hidden, self._censor)
        hidden = self._hidden
        unseen = hidden.coin_by_secrets(real.state) if present else hidden.coin_by_totals()
        state = SeenState(real.state, hidden, unseen, real.log)
        super().__init__(self._seen_log, state, present.state if present else None, real.until)

    @property
    def _present(self) -> "SeenView":
        return self._later or self

    def _back_to(self, last: int | None, until: Point | None) -> View:
        log = log_to_replay(self).up_to(last) if last else self._real.log
        then = View(log, state_at(log, until), self._real.today, until)
        return SeenView(then, self._player, self._present)

    def frames(self, session: Session | None) -> Iterator[Frame]:
        state, steps = self._real.replay_start(session)
        unseen = self._hidden.coin_by_secrets(state)
        for step in steps:
            written = apply_steps(Overlay(state), [step])
            if key_of(step.place) in self._hidden:
                unseen.update(self._hidden.coin_in(written.values()))
            else:
                before, after = (
                    SeenState(each, self._hidden, unseen, self._real.log)
                    for each in (state, written)
                )
                yield Frame(self._seen_log.seen(step), list(written), before, after)
            state.update(written)


def unfiltered(view: View) -> View:
    """Events apply only to the whole state. What comes of it is shown through `as_seen`."""
    return view._real if isinstance(view, SeenView) else view


def in_hindsight(view: View, point: Point) -> View:
    """The story as far as a point. Unlike `View.at`, it has what has been revealed since."""
    then = unfiltered(view)._back_to(None, point)
    if isinstance(view, SeenView):
        return SeenView(then, view._player, view._present, hindsight=True)
    return then


def kept_from(view: View) -> Container[str]:
    """The entries in force that a reader of the `unfiltered` story must pass over."""
    return view._hidden if isinstance(view, SeenView) else ()


def learnt_since(view: View) -> set[str]:
    """The entries that a look back hides from its viewer, and the present does not."""
    if not isinstance(view, SeenView) or view._hidden is view._present._hidden:
        return set()
    secrets = {entry for _, entry in view._real.state.skim(Secret, "when.entry", kept=True)}
    return view._hidden.among(secrets - view._present._hidden.among(secrets))


def viewer_of(view: View) -> str | None:
    """A player's name key, empty for the table, or None for the game master."""
    return view._player if isinstance(view, SeenView) else None


def without_secrets(view: View, state: State) -> State:
    """An earlier `unfiltered` state, less the hidden records. Its purses keep their secret coin."""
    if not isinstance(view, SeenView):
        return state
    hidden = Hidden(view._player, state, [view._hidden])
    return SeenState(state, hidden, Counter(), view._real.log)


def log_to_replay(view: View) -> Log:
    """The log to cut short and replay, to find what the books once said as this viewer is told."""
    return RetoldLog(view._censor, view.log.last) if isinstance(view, SeenView) else view.log


def as_seen(view: View, log: Log, state: State) -> View:
    """An earlier `log_to_replay` and its state, for the same viewer."""
    then = View(log, state, unfiltered(view).today)
    return SeenView(then, view._player, view._present) if isinstance(view, SeenView) else then


class Viewers:
    """The present as each viewer knows it. Each view is made once, and keeps what it has read."""

    def __init__(self, real: View) -> None:
        self._real = real
        self._views: dict[str, View] = {}  # by a player's name key; the table's is empty

    def _view(self, player: str) -> View:
        if player not in self._views:
            self._views[player] = SeenView(self._real, player)
        return self._views[player]

    @cached_property
    def _players(self) -> dict[str, str]:
        return {name_key(each["name"]): each["name"] for each in players(self._view(""))}

    def _player(self, viewer: object) -> str:
        typed = clean(viewer, "viewer")
        if name_key(typed) == TABLE:
            return ""
        if name_key(typed) == PLAYER_NAMED_TABLE:
            typed = TABLE
        if name_key(typed) not in self._players:
            near = close_to(typed, self._players.values())
            guess = f"Did you mean {near[0]}? " if near else ""
            raise Refusal(
                f"There is no player named {shown(typed)}.",
                f"{guess}Choose from: {listed([*self._players.values(), TABLE], 'or')}.",
            )
        return name_key(typed)

    def seen_by(self, viewer: object) -> View:
        """A copy, since a query sets its own options on it."""
        return copy(self._real if viewer is None else self._view(self._player(viewer)))


def present(now: Projections, viewer: object) -> View:
    """The books as a player or the table knows them. With no viewer, the game master's own."""
    viewers = now.remember(Viewers, lambda: Viewers(View(now.log, now.state)))
    with blaming("seen_by"):
        return viewers.seen_by(viewer)
