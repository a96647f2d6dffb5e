"""The live screens: what is due now, for the game master, a player and the table.

`scene` gathers what a seat may see, `parties` shapes its actions, and `moves` acts on a form.
"""
