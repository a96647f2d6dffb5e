"""Events as sentences, for the terminal and the chronicle alike."""
