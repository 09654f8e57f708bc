"""Random house rules, for the property tests."""

from hypothesis import strategies as st

from spoof_table.rules.house import CHOICES, Format, House

_SETTINGS = {name: st.sampled_from(values) for name, values in CHOICES.items()}
houses = st.builds(House, **_SETTINGS | {"losses": st.integers(1, 3), "lives": st.integers(1, 2)})


@st.composite
def schools(draw):
    """Rules, and a number of players that they allow."""
    house = draw(houses)
    teams = house.format is Format.TEAMS
    return house, draw(st.sampled_from(range(4, 13, 2) if teams else range(2, 13)))
