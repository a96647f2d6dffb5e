"""The story, the undo stack and deciding again. Pure, and knows no game rule."""
