"""The differences from the releases that are meant. Each is a function of one `Difference`.

Each module here lists its own in `ALLOWANCES`. Those of `since_31dd1d3` are for that release alone.
"""

from importlib import import_module
from pkgutil import iter_modules


def allowances(release):
    names = [each.name for each in iter_modules(__path__)]
    for name in names if release == "31dd1d3" else sorted({*names} - {"since_31dd1d3"}):
        yield from import_module(f"{__name__}.{name}").ALLOWANCES
