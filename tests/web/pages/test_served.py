"""The pages to read, from a real server."""

import re
from html import unescape

from tracker import Campaign

READING = "log|session|character|ship|boarding|prize|correction|audit|why|standings|search|timeline"


def crawl(client):
    """Every page to read that can be reached from the log, today."""
    pages, waiting = {}, [f"{client.path}/log"]
    while waiting:
        path = waiting.pop()
        if path in pages:
            continue
        reply = client.get(path)
        assert reply.status == 200, path
        pages[path] = reply.text
        links = re.findall(rf'href="({client.path}/(?:{READING})\b[^"#]*)', reply.text)
        waiting += [unescape(link) for link in links if not re.search(r"[?;](at|start)=", link)]
    return pages


def test_the_table_can_follow_every_link_and_finds_no_secret_and_no_form(books, serve):
    pages = crawl(serve(books.path).screen)
    assert {re.split(r"[/?]", path)[2] for path in pages} == set(READING.split("|"))
    for path, html in pages.items():
        assert not re.search(r"(?i)wager|a spy|/correct/|/do/|style=", html), path


def test_the_game_master_is_led_to_the_forms(books, serve):
    gm = serve(books.path).gm
    assert 'href="/gm/do/ship/repair?ship=Zephyr"' in gm.get("/gm/ship/2").text
    assert 'href="/gm/correct/21"' in gm.get("/gm/session/2").text
    assert 'href="/gm/divide/13"' in gm.get("/gm/prize/13").text
    found = gm.get("/gm/search", q="GOVERNOR spy").text
    assert "The governor is a spy" in found
    assert 'href="/gm/do?q=GOVERNOR+spy"' in found


def test_a_look_back_stays_in_the_past(books, serve):
    blue = serve(books.path).player("Blue")
    for path in ("log", "timeline", "character/16", "audit", "standings", "why/32", "session/2"):
        html = blue.get(f"{blue.path}/{path}", at="session:2").text
        assert "Back to today" in html, path
        assert not re.search("Havana|worth two|guarda|chandler", html), path
    assert "/character/16?at=session%3A2" in blue.get(f"{blue.path}/log", at=2, night=1).text
    for path in ("correction/43", "session/3", "why/40", "boarding/56"):
        assert blue.get(f"{blue.path}/{path}", at="session:2").status == 404, path


def test_a_bad_address_is_explained(books, serve):
    gm = serve(books.path).gm
    for path, words in {
        "session/9": "no session 9",
        "character/nobody": "no character named",
        "ship/": "empty",
        "boarding/10": "no boarding 10",
        "prize/1": "no prize 1",
        "correction/31": "no correction 31",
        "why/999": "no entry 999",
        "log?at=soon": "not the number",
        "audit?older=-1": "the page",
    }.items():
        reply = gm.get(f"/gm/{path}")
        assert (reply.status, words in reply.text.lower()) == (404, True), path


def test_a_name_that_looks_like_a_number_or_a_path_still_leads_to_its_bearer(company, serve):
    company.play('character edit Kidd --name 4\ncharacter edit Gunn --name "../a/b?c"')
    gm = serve(company.path).gm
    standings = gm.get("/gm/standings").text
    for link, name in re.findall(r'href="(/gm/character/[^"]+)">([^<]+)', standings):
        assert f"<h1>{name}</h1>" in gm.get(link).text
    assert "character%3A4" in standings


def test_a_night_of_long_notes_is_split_into_light_pages(gm, serve):
    with Campaign.open(gm.path) as campaign, campaign.batch():
        for _ in range(40):
            campaign.record("note", text="Fair winds. " * 800)
    client = serve(gm.path).gm
    for path in ("session/0", "search?q=winds", "log", "timeline"):
        assert len(client.get(f"/gm/{path}").body) < 150_000, path
    assert "Read on" in client.get("/gm/session/0").text
