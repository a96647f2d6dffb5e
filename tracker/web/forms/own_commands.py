"""The commands that the browser offers as a screen, and not as a form."""

from tracker.formats.books import COLUMNS

# Each is done on a screen under the seat's path, and has a summary of its own.
SCREENS = {
    "play": ("/", "Each round, roll and result as it falls due."),
    "status": ("/", "Open fights, rolls due and deeds that wait."),
    "init": ("/welcome", "Begin a new campaign."),
    "demo": ("/welcome", "A few made-up nights to look around in."),
    "import log": ("/welcome", "Carry on from a backup or an exported log."),
    "cards search": ("/cards", "Upload the card list, and find cards in it."),
    "export workbook": ("/export#tables", "All the books, as one workbook."),
    **{f"export {name}": ("/export#tables", f"The {name}, for a spreadsheet.") for name in COLUMNS},
    "export log": ("/export#copies", "Every entry, as text that can be imported again."),
    "rules export": ("/export#rules", "The rules in force, as a file to edit and load."),
    "chronicle": ("/export#chronicle", "The campaign as one page, to send round or print."),
    "backup": ("/export#copies", "A whole copy of the campaign."),
    "fork": ("/export#copies", "A copy whose story stops at an earlier point."),
    "verify": ("/upkeep", "Check that the file and its books are sound."),
    "rebuild": ("/upkeep", "Work the books out afresh from the log."),
    "recover": ("/upkeep", "Save all that can be proved from a damaged file."),
}
