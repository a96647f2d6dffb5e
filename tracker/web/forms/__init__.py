"""The game master's forms: every command, made from its declaration, with no terminal."""
