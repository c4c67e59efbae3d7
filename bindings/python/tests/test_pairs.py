import carom
import numpy as np
import pytest


def brute_force(xy, r, margin=0):
    apart = xy[:, None] - xy[None]
    reach = r[:, None] + r[None] + margin
    return np.argwhere(np.triu((apart**2).sum(axis=2) <= reach**2, 1))


@pytest.fixture
def cloud():
    random = np.random.default_rng(1)
    return random.uniform(0, 60, (700, 2)), random.lognormal(-1, 1, 700)


@pytest.mark.parametrize("index", ["auto", "grid", "quadtree", "brute"])
def test_every_index_finds_what_numpy_does(cloud, index):
    np.testing.assert_array_equal(carom.pairs(*cloud, index=index), brute_force(*cloud))


def test_a_margin_counts_gaps(cloud):
    np.testing.assert_array_equal(carom.pairs(*cloud, margin=1), brute_force(*cloud, margin=1))


@pytest.mark.parametrize("height", [60, np.inf])
def test_a_box_wraps_its_finite_axes(cloud, height):
    xy, r = cloud
    apart = np.abs(xy[:, None] - xy[None])
    apart = np.minimum(apart, [60, height] - apart)
    want = np.argwhere(np.triu((apart**2).sum(axis=2) <= (r[:, None] + r[None]) ** 2, 1))
    np.testing.assert_array_equal(carom.pairs(xy, r, box=(0, 0, 60, height)), want)


@pytest.mark.parametrize("box", [(60, 60), (0, 60, 0, 60), (0, 0, np.nan, 1)])
def test_a_box_of_another_form_is_refused(box):
    with pytest.raises(carom.ArgumentError, match="x0, y0, x1, y1"):
        carom.pairs([], 1, box=box)


def test_against_gives_the_pairs_across_two_sets(cloud):
    xy, r = cloud
    want = [[a, b - 300] for a, b in brute_force(xy, r) if a < 300 <= b]
    assert carom.pairs(xy[:300], r[:300], against=(xy[300:], r[300:])).tolist() == want


def test_clusters_join_through_others_and_across_the_box():
    xy = [[0, 0], [9, 9], [3, 0], [1.5, 0], [19, 0]]
    assert carom.clusters(xy, 1).tolist() == [0, 1, 0, 0, 2]
    assert carom.clusters(xy, 1, box=(0, 0, 20, 20)).tolist() == [0, 1, 0, 0, 0]


def test_any_layout_in_memory_gives_the_same_pairs(cloud):
    xy, r = cloud
    table = np.asfortranarray(np.column_stack([xy, r]).astype(">f8"))
    np.testing.assert_array_equal(carom.pairs(table[:, :2], table[:, 2]), brute_force(xy, r))


def test_lists_and_one_radius_serve():
    assert carom.pairs([[0, 0], [9, 9], [2, 0]], 1).tolist() == [[0, 2]]
    assert carom.pairs([], 1).shape == (0, 2)


@pytest.mark.parametrize(
    ("xy", "r", "cause"),
    [
        ([[0, 0, 0]], 1, r"shape \(n, 2\)"),
        ([[0, 0], [1, 1]], [1, 2, 3], "r must have the shape"),
        ([[0, 0], [np.nan, 1]], 1, "element 1"),
        ([[0, 0], [1, 1]], [-1, 1], "element 0"),
        (np.ma.masked_equal([[0, 0], [1, 1]], 1), 1, "only real numbers"),
    ],
)
def test_bad_input_names_its_cause(xy, r, cause):
    with pytest.raises(ValueError, match=cause):
        carom.pairs(xy, r)


def test_an_unknown_index_lists_the_known():
    with pytest.raises(carom.ArgumentError, match="quadtree"):
        carom.pairs([], 1, index="octree")
