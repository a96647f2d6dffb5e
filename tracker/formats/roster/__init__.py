"""Reading a spreadsheet of ships and characters, as people keep one.

`file` is the way in. `tables` finds the tables in the sheets, `subjects` tells what each lists, and
`columns` how each column is read. Then `ships`, `characters` and `belongings` check each line
against the campaign. Any cell that none of them takes is kept as a field, or named as left out.
"""
