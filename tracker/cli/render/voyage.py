"""The state of the campaign."""

from tracker.queries.views.status import status as status
