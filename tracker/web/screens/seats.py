"""Each seat's link and QR code, and replacing a key that has gone astray."""

from starlette.responses import Response

from tracker.errors import NotDue
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit


@page("/seats", methods=("GET", "POST"))
def seats(visit: Visit) -> Response:
    links = visit.seat_links(visit.params.get("address"))
    if visit.method != "POST":
        return visit.render(
            "screens/seats.html",
            links={link.seat.path: link for link in links},
            addresses=visit.addresses(),
            replaced=visit.params.get("replaced"),
            campaign_name=visit.ask("status", recent=1)["name"],
        )
    seat = next((link.seat for link in links if link.seat.path == visit.form.get("seat")), None)
    if not seat:
        raise NotDue("That seat is no longer at the table.", "Look at the seats again.")
    visit.replace_key(seat)
    return visit.redirect(f"/seats?replaced={seat.path}")
