"""Payloads gone wrong, for fuzzing."""

from hypothesis import strategies as st

ODD = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.datetimes().map(str),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def damaged(value):
    """The same shape, with any part left out or replaced."""
    if isinstance(value, dict):
        whole = st.fixed_dictionaries({key: damaged(part) for key, part in value.items()})
        return st.integers(0, 9).flatmap(lambda n: whole if n < 9 else ODD)
    if isinstance(value, list):
        return st.lists(damaged(value[0]), max_size=3)
    return st.integers(0, 3).flatmap(lambda n: st.just(value) if n < 3 else ODD)
