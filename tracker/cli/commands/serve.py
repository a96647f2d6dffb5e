"""The table in a browser."""

from typing import TYPE_CHECKING

from tracker.cli.commands import handles
from tracker.cli.terminal import Terminal
from tracker.services import declarations

if TYPE_CHECKING:
    from tracker.web.server.running import Server


def _announce_json(server: "Server") -> None:
    import json

    key_of = server.site.keys.key_of
    gm, table, *players = server.seats
    keys = {
        "gm": key_of(gm),
        "table": key_of(table),
        "players": {seat.player: key_of(seat) for seat in players},
    }
    print(json.dumps({"url": server.site.url, "keys": keys}), flush=True)


def _announce(terminal: Terminal, server: "Server", link: str) -> None:
    from tracker.cli.output import flush
    from tracker.support.text import listed

    out, site = terminal.out, server.site
    out.say("The table is set. The game master's page is at this link; keep it to yourself:")
    out.command(link)
    if not site.lan:
        out.say("Only this computer can join. To let phones in, stop it and add --lan.")
    elif addresses := site.addresses():
        best, *others = addresses
        url = site.url_at(best)
        out.say(f"Phones on this network join at {url}, by the codes on the Seats page.")
        if not best.adapter:
            out.say(f"None of this computer's adapters has the address {best.ip}.", "warning")
        if others:
            offered = listed([f"{each.ip} ({each.adapter})" for each in others], "or")
            out.say(f"If they cannot, that page also has codes for {offered}.")
        out.say("It is plain HTTP, so use a network that you trust. If a firewall asks, allow it.")
    else:
        out.say("This computer is on no network yet. Phones can join once it is.", "warning")
    out.say("Leave this window open while you play. Ctrl-C stops it, and loses nothing.")
    flush()


@handles(declarations.SERVE)
def serve(
    terminal: Terminal,
    port: str | None,
    lan: bool,
    no_open: bool,
    new_keys: bool,
    address: str | None,
) -> None:
    import gc
    import threading
    import webbrowser
    from contextlib import suppress
    from pathlib import Path

    from tracker.support.text import whole
    from tracker.web.server.addresses import read_address
    from tracker.web.server.network import DEFAULT_PORT
    from tracker.web.server.running import Server
    from tracker.web.server.seats import GM

    kind = declarations.PORT
    number = DEFAULT_PORT if port is None else whole(port, kind.what, kind.low, kind.high)
    ip = None if address is None else read_address(address)
    lan = bool(lan or ip)
    server = Server(Path(terminal.path), number, lan=lan, address=ip, new_keys=bool(new_keys))
    link = f"{server.site.url}/join/{server.site.keys.key_of(GM)}"

    def ready() -> None:
        terminal.out.settle()
        if terminal.json:
            _announce_json(server)
        else:
            _announce(terminal, server, link)
        if not no_open:  # in a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    server.when_ready = ready
    gc.freeze()  # or each full collection would walk every module, and stall a screen
    gc.enable()  # other commands end too soon to need it
    with suppress(KeyboardInterrupt):  # the usual way to stop it
        server.run()
