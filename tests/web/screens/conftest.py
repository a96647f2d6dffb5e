from html.parser import HTMLParser

import pytest


class Forms(HTMLParser):
    """A page's posting forms, each as the fields that a browser would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.found.append([])
        elif tag == "input" and attrs.get("type") != "radio":
            self.found[-1].append((attrs["name"], attrs.get("value", "")))


@pytest.fixture
def form():
    """The first form on a seat's screen with these fields, as a function that sends it."""

    def find(client, path="/", **wanted):
        forms = Forms(client.get(client.path + path).text).found
        fields = next(each for each in forms if set(wanted.items()) <= set(each))
        texts = [name for name, _ in fields if name.startswith("q") and "-" not in name]

        def send(*typed, **more):
            given = dict(zip(texts, typed, strict=False)) | more
            kept = [(name, value) for name, value in fields if name not in given]
            return client.post(client.path + path, [*kept, *given.items()])

        return send

    return find
