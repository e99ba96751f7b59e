"""Hex geometry against ordinary trigonometry."""

import math

import pytest

from hexfleet.fleets import hexes

NEAR = [at for at in hexes.within((0, 0), 7) if at != (0, 0)]


def centre(at):
    return 1.5 * at[0], math.sqrt(3) * (at[1] + at[0] / 2)


def test_even_columns_sit_half_a_hex_lower():
    assert [hexes.label(at) for at in hexes.neighbours(hexes.from_offset(3, 5))] == [
        "0304",
        "0404",
        "0405",
        "0306",
        "0205",
        "0204",
    ]
    assert [hexes.label(at) for at in hexes.neighbours(hexes.from_offset(4, 5))] == [
        "0404",
        "0505",
        "0506",
        "0406",
        "0306",
        "0305",
    ]


def test_a_ring_holds_six_hexes_for_each_step_of_distance():
    assert len(set(NEAR)) == 6 * sum(range(8))
    assert {hexes.distance((2, 3), at) for at in hexes.ring((2, 3), 4)} == {4}


def test_bearings_agree_with_the_true_angle():
    for at in NEAR:
        x, y = centre(at)
        angle = round(math.degrees(math.atan2(x, -y)) % 360, 6)
        assert hexes.bearing((0, 0), at) == (angle if angle % 30 == 0 else angle // 30 * 30 + 15)


@pytest.mark.parametrize(
    ("target", "facing", "sides"), [((0, -3), 0, (0,)), ((1, -2), 0, (0, 1)), ((-1, -1), 0, (5, 0)), ((0, -3), 2, (4,))]
)
def test_a_line_through_a_corner_leaves_by_both_sides(target, facing, sides):
    assert hexes.sides_toward((0, 0), target, facing) == sides


def test_arcs_include_their_edges():
    assert [hexes.in_arc(degrees, 300, 60) for degrees in (285, 300, 0, 60, 75)] == [False, True, True, True, False]


def test_a_line_crosses_the_hexes_that_points_along_it_fall_in():
    for target in hexes.within((0, 0), 5):
        x, y = centre(target)
        around = {at: centre(at) for at in hexes.within((0, 0), 6) if hexes.distance(at, target) <= 6}
        found = set()
        for step in range(1, 199):
            point = x * step / 199, y * step / 199
            gaps = {at: math.dist(point, place) for at, place in around.items()}
            least = min(gaps.values())
            found.add(frozenset(at for at, gap in gaps.items() if gap < least + 1e-9))
        assert set(map(frozenset, hexes.crossed((0, 0), target))) == found - {frozenset([(0, 0)]), frozenset([target])}


def test_sight_along_an_edge_is_blocked_only_by_both_hexes():
    assert hexes.in_sight((0, 0), (2, -1), {(1, 0)})
    assert not hexes.in_sight((0, 0), (2, -1), {(1, 0), (1, -1)})
