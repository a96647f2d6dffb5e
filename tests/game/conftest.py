import pytest


@pytest.fixture
def rosa(empty):
    """Wolf takes Rosa at entry 11, Cub joins at 12, and Rosa is sold at 17."""
    empty.set_up("""
        init Wolves --currency gold --articles equal
        ship add Wolf --masts 2 --hands 4
        ship add Cub --masts 1 --hands 2
        ship add Rosa --masts 3
        character add Ada --ship Wolf --player Red
        character add Ben --ship Wolf --player Blue
        character add Eve
        character add Cy --ship Wolf --heir Eve
        character add Dot --ship Cub
        purse pay 200 --to Rosa --reason "her chest"
        ship capture Rosa --by Wolf
        prize join Rosa Cub
        character edit Ben --ship Rosa
        character add Fay --ship Wolf
        character die Cy
        note "Weeks pass."
        ship sell Rosa 800
    """)
    return empty
