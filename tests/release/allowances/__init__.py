"""The differences from each release that are meant. Each is a function of one `Difference`."""

from tests.release.allowances import since_31dd1d3, since_85d6b2b

ALLOWANCES = {
    "31dd1d3": (*since_31dd1d3.ALLOWANCES, *since_85d6b2b.ALLOWANCES),
    "85d6b2b": since_85d6b2b.ALLOWANCES,
}


def allowance_for(difference, release):
    return next((allows.__name__ for allows in ALLOWANCES[release] if allows(difference)), None)
