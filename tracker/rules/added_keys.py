"""Rule keys that were added after the first release.

Entry 1 freezes a campaign's rules, so an older campaign lacks these. It reads each at the value
here, which is how it was already being played. A value here never changes once released, even if
`defaults.toml` gives new campaigns another.
"""

from typing import NamedTuple

from tracker.rules.articles import PARTS, TARIFF
from tracker.rules.rulebook import Rulebook


class AddedKey(NamedTuple):
    value: object
    stand_in: bool = False


ADDED_KEYS: dict[str, AddedKey] = {
    "articles.step": AddedKey([]),
    "articles.class": AddedKey({}),
    **{f"{TARIFF}.{part}": AddedKey("0") for part in PARTS},
}

# Stand-ins that entry 1 does not list as such, each with its default. A campaign that is founded
# with that value has it marked until the group sets the key.
UNLISTED_STAND_INS = {"boarding.kill_all_crew": True}


def with_added_keys(rules: Rulebook) -> Rulebook:
    lacking = {key: added for key, added in ADDED_KEYS.items() if key not in rules.values}
    values = rules.values | {key: added.value for key, added in lacking.items()}
    stand_ins = [key for key, added in lacking.items() if added.stand_in]
    stand_ins += [key for key, default in UNLISTED_STAND_INS.items() if values[key] == default]
    return Rulebook(values, tuple(sorted({*rules.stand_ins, *stand_ins})))
