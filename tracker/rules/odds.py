"""Exact boarding odds, by counting throws."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.rules.pools import Side, default_loss, extra_dice, strikes, sweeps, takes_a_mast_too

MAX_DICE = 60


@cache
def _showing(face: int, dice: int) -> tuple[list[int], list[int], list[int]]:
    """For each n: ways to pick n dice, and throws where exactly, and more than, n show `face`."""
    picks = [comb(dice, n) for n in range(dice + 1)]
    exactly = [pick * (face - 1) ** (dice - n) for n, pick in enumerate(picks)]
    return picks, exactly, [face**dice - up_to for up_to in accumulate(exactly)]


@cache
def _wins(ours: int, theirs: int, face: int = 6) -> int:
    """Throws, with no die above `face`, in which the first unequal pair is ours.

    Say n of their dice show `face` and they have others left. If more of ours do, we win there;
    if as many do, those pair off and the rest is the same question one face lower.
    """
    if face == 1:
        return 0
    our_picks, _, our_more = _showing(face, ours)
    their_picks, their_exactly, _ = _showing(face, theirs)
    wins = 0
    for n in range(min(ours, theirs)):
        wins += our_more[n] * their_exactly[n]
        wins += our_picks[n] * their_picks[n] * _wins(ours - n, theirs - n, face - 1)
    return wins


def round_counts(attacker: int, defender: int, leftover: str) -> tuple[int, int, int]:
    """Throws that the attacker wins, ties and loses, out of 6 to the power of all the dice."""
    win, lose = _wins(attacker, defender), _wins(defender, attacker)
    tie = 6 ** (attacker + defender) - win - lose
    if leftover == "win" and attacker != defender:
        return (win + tie, 0, lose) if attacker > defender else (win, 0, lose + tie)
    return win, tie, lose


class Options(NamedTuple):
    leftover: str
    kill_all_crew: bool
    loss_order: Sequence[str]


class Forecast(NamedTuple):
    dice: tuple[int, int]
    next_round: tuple[Fraction, ...]  # attacker, tie, defender
    capture: tuple[float, float]  # by the attacker, by the defender
    losses: tuple[dict[int, float], dict[int, float]]  # each side's masts and people lost


def pool_sizes(attacker: Side, defender: Side) -> tuple[int, int]:
    ours, theirs = extra_dice(attacker, defender)
    return attacker.strength + ours, defender.strength + theirs


def _after_loss(winner: Side, loser: Side, options: Options) -> Side:
    if strikes(loser):
        return loser._replace(fighters=())
    if sweeps(winner, loser, options.kill_all_crew):
        lost = loser.exposed
    else:
        index = default_loss(loser, options.loss_order)
        lost = [] if index is None else [index]
    masts = loser.masts if lost else loser.masts - 1
    if masts and takes_a_mast_too(winner):
        masts -= 1
    if not lost:
        return loser._replace(masts=masts)
    left = tuple(fighter for index, fighter in enumerate(loser.fighters) if index not in lost)
    return loser._replace(masts=masts, fighters=left)


def capture_chance(attacker: Side, defender: Side, options: Options) -> float:
    """The attacker's, as `forecast` gives it, for one who asks about very many boardings."""
    return _capture_chance(attacker, defender, options)  # type: ignore[arg-type]  # all frozen


@lru_cache(maxsize=20_000)  # boardings share most of the positions on their way
def _capture_chance(attacker: Side, defender: Side, options: Options) -> float:
    if not (attacker.strength and defender.strength):
        return 1.0 if attacker.strength else 0.0
    win, _, lose = round_counts(*pool_sizes(attacker, defender), options.leftover)
    won = capture_chance(attacker, _after_loss(attacker, defender, options), options)
    lost = capture_chance(_after_loss(defender, attacker, options), defender, options)
    return lost + (won - lost) * (win / (win + lose))


def forecast(attacker: Side, defender: Side, options: Options) -> Forecast:
    """The next round and the end of a boarding fought out with the default losses.

    Every decided round lowers the two sides' total strength, so one pass from the strongest
    positions down carries each position's chance to the two that can follow it.
    """
    hashable = options._replace(loss_order=tuple(options.loss_order))
    return _forecast(attacker, defender, hashable)  # type: ignore[arg-type]  # fighters are frozen


@lru_cache(maxsize=16)  # every seat's screen asks, after every entry; none changes the answer
def _forecast(attacker: Side, defender: Side, options: Options) -> Forecast:
    dice = pool_sizes(attacker, defender)
    if max(dice) > MAX_DICE:
        raise Refusal(f"Odds are counted for up to {MAX_DICE} dice a side, not {max(dice):,}.")
    start = attacker.strength + defender.strength
    chances: list[dict[tuple[Side, Side], float]] = [defaultdict(float) for _ in range(start + 1)]
    chances[start][attacker, defender] = 1.0
    capture = [0.0, 0.0]
    losses: tuple[dict[int, float], dict[int, float]] = defaultdict(float), defaultdict(float)
    for positions in reversed(chances):
        for (ours, theirs), chance in positions.items():
            if not (ours.strength and theirs.strength):
                capture[0 if ours.strength else 1] += chance
                losses[0][attacker.strength - ours.strength] += chance
                losses[1][defender.strength - theirs.strength] += chance
                continue
            win, _, lose = round_counts(*pool_sizes(ours, theirs), options.leftover)
            for throws, after in (
                (win, (ours, _after_loss(ours, theirs, options))),
                (lose, (_after_loss(theirs, ours, options), theirs)),
            ):
                left = after[0].strength + after[1].strength
                chances[left][after] += chance * (throws / (win + lose))
    counts = round_counts(*dice, options.leftover)
    next_round = tuple(Fraction(count, 6 ** sum(dice)) for count in counts)
    return Forecast(dice, next_round, (capture[0], capture[1]), losses)
