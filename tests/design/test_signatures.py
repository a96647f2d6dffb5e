from tests.design.signatures import COMMAND, STUB, stub


def test_the_stub_of_the_queries_types_is_current():
    assert STUB.read_text("utf-8") == stub(), f"Run: {COMMAND}"
