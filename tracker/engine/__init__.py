"""What a record, an event, a command and an input are. Pure, and knows no subject of the game."""
