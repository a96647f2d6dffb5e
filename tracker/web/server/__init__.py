"""The server behind `tracker serve`: who is asking, what they may do, and telling them of changes.

Pages are written against `routing.page`, `RequestContext` and `Seat`.
"""
