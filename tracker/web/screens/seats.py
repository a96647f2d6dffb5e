"""Each seat's link and QR code, and replacing a key that has gone astray."""

from starlette.responses import Response

from tracker.errors import NotDue
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import page


@page("/seats", methods=("GET", "POST"))
def seats(request: RequestContext) -> Response:
    links = request.seat_links(request.params.get("address"))
    if request.method != "POST":
        return request.render(
            "screens/seats.html",
            links={link.seat.path: link for link in links},
            addresses=request.addresses(),
            replaced=request.params.get("replaced"),
            campaign_name=request.ask("status", recent=1)["name"],
        )
    seat = next((link.seat for link in links if link.seat.path == request.form.get("seat")), None)
    if not seat:
        raise NotDue("That seat is no longer at the table.", "Look at the seats again.")
    request.replace_key(seat)
    return request.redirect(f"/seats?replaced={seat.path}")
