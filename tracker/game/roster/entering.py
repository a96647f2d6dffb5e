"""Entering a roster's rows in the books."""

from graphlib import CycleError, TopologicalSorter

from tracker.engine import names
from tracker.engine.context import Context
from tracker.engine.records import replace
from tracker.game.calendar.house_rules import checked_change
from tracker.game.calendar.notes import NoteWritten
from tracker.game.captivity.prisoners import take_prisoner
from tracker.game.debts.owing import DebtIncurred
from tracker.game.debts.records import Debt
from tracker.game.goods.trading import GoodsAdd
from tracker.game.ids import HolderId, PersonId, ShipId
from tracker.game.money.accounts import AccountOpened, StakeChanged
from tracker.game.money.deeds import ShareAwarded
from tracker.game.money.inputs import usable
from tracker.game.money.payments import MoneyPaid
from tracker.game.money.records import Account, Award
from tracker.game.people.crew import CrewAdded
from tracker.game.people.death import kill
from tracker.game.people.maimings import CharacterMaimed, MaimingSettled
from tracker.game.people.records import Maiming, Person, Wound
from tracker.game.people.terms import HeirNamed, agree_terms
from tracker.game.people.wounds import WoundTaken, inflict
from tracker.game.roster.rows import (
    Newcomer,
    Party,
    Roster,
    RosterAccount,
    RosterCharacter,
    RosterDebt,
    RosterShip,
    Sort,
)
from tracker.game.ships.capture import ShipSunk, disband
from tracker.game.ships.equipment import equip
from tracker.game.ships.inputs import afloat, require_room
from tracker.game.ships.masts import lose_masts
from tracker.game.ships.records import Ship
from tracker.game.ships.reminders import note_reminders
from tracker.game.ships.selling import ShipSold
from tracker.history.state import Id
from tracker.rules.rulebook import GENERAL, Values

_CARRIED_OVER = "carried over from the roster"
SORTS: dict[Sort, type[names.Named]] = {"ship": Ship, "character": Person, "account": Account}


def _id_of(ctx: Context, party: Party) -> HolderId:
    if isinstance(party, Newcomer):
        return Id(ctx.state[SORTS[party.sort].name_id(party.name)].bearer)
    return party


def _add_posts(ctx: Context, roster: Roster) -> None:
    """New ranks and duties change no roll, and are marked as stand-ins."""
    keys = [f"action.rank.{rank}.injury" for rank in roster.new_ranks]
    keys += [f"action.duty.{duty}.injury" for duty in roster.new_duties]
    values: Values = {key: 0 for key in keys if key not in ctx.rules.values}
    if values:
        ctx.emit(checked_change(ctx.rules, ctx.currency, values, tuple(values)))


def _open_purse(ctx: Context, id: HolderId, amount: int) -> None:
    if amount > 0:
        ctx.emit(MoneyPaid(amount, source=None, to=id, reason=_CARRIED_OVER))
    elif amount < 0:
        ctx.emit(MoneyPaid(-amount, source=id, to=None, reason=_CARRIED_OVER))


def _launch(ctx: Context, row: RosterShip, part: int) -> ShipId:
    id = row.add.launch(ctx, part)
    require_room(ctx, id, len(row.pieces))
    for place, piece in enumerate(row.pieces, 1):
        person = ctx.new_id(Person, part, place)
        ctx.emit(CrewAdded(person, piece.name, id, piece.abilities, piece.card))
        note_reminders(ctx, person, piece.reminders)
    for item in row.equipment:
        equip(ctx, id, item)
    _open_purse(ctx, id, row.chest)
    lose_masts(ctx, id, row.masts_lost, _CARRIED_OVER)
    return id


def _enlist(ctx: Context, row: RosterCharacter, part: int) -> PersonId:
    id, add = ctx.new_id(Person, part), row.add
    if row.new_ship:
        add = replace(add, ship=Id(ctx.state[Ship.name_id(row.new_ship)].bearer))
    add.enlist(ctx, id)
    _open_purse(ctx, id, row.purse)
    # What follows takes its bearer's number, so that it stays with them in an amendment.
    number = id.partition(":")[2]
    if row.damage:
        inflict(ctx, WoundTaken(Wound.id_for(number), id, row.damage, GENERAL, _CARRIED_OVER))
    for place, wound in enumerate(row.wounds, 1):
        wound_id, cause = Wound.id_for(f"{number}.{place}"), wound.cause or _CARRIED_OVER
        inflict(ctx, WoundTaken(wound_id, id, wound.damage, wound.location, cause))
    for place, lost in enumerate(row.maimings, 1):
        maimed = CharacterMaimed if lost.unpaid else MaimingSettled
        ctx.emit(maimed(Maiming.id_for(f"{number}.{place}"), id, lost.part, _CARRIED_OVER))
    if row.shares:
        ctx.emit(ShareAwarded(Award.id_for(number), id, row.shares, reason=_CARRIED_OVER))
    return id


def _open_account(ctx: Context, row: RosterAccount, part: int) -> None:
    id = ctx.new_id(Account, part)
    names.require_free(ctx.state, Account, row.name)
    ctx.emit(AccountOpened(id, row.name))
    _open_purse(ctx, id, row.purse)
    if row.ship:
        ship = afloat(ctx, Id(_id_of(ctx, row.ship)))
        ctx.emit(StakeChanged(id, ship.id, row.shares))


def _incur(ctx: Context, row: RosterDebt) -> None:
    debtor, creditor = (usable(ctx, _id_of(ctx, party)) for party in (row.debtor, row.creditor))
    id, reason = ctx.new_id(Debt, row.part), row.reason or _CARRIED_OVER
    ctx.emit(DebtIncurred(id, debtor.id, creditor.id, row.amount, reason))


def _last_in_a_loop(heirs: dict[PersonId, HolderId]) -> PersonId | None:
    """One search for all, since following the line from each row would grow by the square."""
    try:
        TopologicalSorter({person: [heir] for person, heir in heirs.items()}).prepare()
    except CycleError as error:
        loop = set(error.args[1])
        return next(person for person in reversed(heirs) if person in loop)
    return None


def enter(ctx: Context, roster: Roster) -> None:
    """First everyone, then what lies between them, and last the deaths and the ships lost."""
    _add_posts(ctx, roster)
    ships = [_launch(ctx, row, part) for part, row in enumerate(roster.ships, 1)]
    people = [_enlist(ctx, row, part) for part, row in enumerate(roster.characters, 1)]
    for part, account in enumerate(roster.accounts, 1):
        _open_account(ctx, account, part)
    for goods in roster.goods:
        GoodsAdd(goods.name, _id_of(ctx, goods.holder), goods.count, goods.value).decide(ctx)
    for debt in roster.debts:
        _incur(ctx, debt)
    for note in roster.notes:
        ctx.emit(NoteWritten(note))
    rows = dict(zip(people, roster.characters, strict=True))
    heirs = {person: _id_of(ctx, row.heir) for person, row in rows.items() if row.heir}
    closes_a_loop = _last_in_a_loop(heirs)
    for person, row in rows.items():
        if person == closes_a_loop:  # it is refused, as it would be if typed
            agree_terms(ctx, person, shares=None, heir=heirs[person])
        elif row.heir:
            ctx.emit(HeirNamed(person, usable(ctx, heirs[person]).id))
        if row.held_by:
            take_prisoner(ctx, person, _id_of(ctx, row.held_by), row.ransom)
    for person, row in rows.items():
        if row.dead:
            kill(ctx, ctx.state[person], _CARRIED_OVER)
    for ship, lost in zip(ships, roster.ships, strict=True):
        if lost.fate:
            ctx.emit(ShipSunk(ship) if lost.fate == "sunk" else ShipSold(ship, 0, to=None))
            disband(ctx, ship)
