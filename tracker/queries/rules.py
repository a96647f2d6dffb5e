"""The rules in force."""

from typing import TypedDict

from tracker.queries.declaring import query
from tracker.queries.view import View
from tracker.rules.abilities import unset_keys
from tracker.rules.rule_files import rules_toml
from tracker.rules.rulebook import Values


class RulesJson(TypedDict):
    rules: Values
    stand_ins: list[str]
    unset: list[str]  # switches for abilities, which count as true and as stand-ins


class RulesExportJson(TypedDict):
    toml: str


@query("rules show", "rules show")
def rules(view: View) -> RulesJson:
    """List the rules in force, with stand-ins marked."""
    return {
        "rules": dict(view.rules.values),
        "stand_ins": list(view.rules.stand_ins),
        "unset": unset_keys(view.rules),
    }


@query("rules export", "rules export --output house.toml")
def rules_export(view: View) -> RulesExportJson:
    """Write the rules in force as TOML, to edit and load."""
    return {"toml": rules_toml(view.rules)}
