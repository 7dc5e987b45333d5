"""The 3-D pictures, against lines of sight that are followed through the true surfaces."""

import numpy as np
import pytest
import shapely

import svmviz
from svmviz.figures.frames import figure
from svmviz.figures.thumbnail import thumbnail
from svmviz.kit import Gaussian, Window, fields, opening
from svmviz.lessons.lift.feature_maps import FEATURE_MAPS
from svmviz.lessons.margin.own_line import line_of
from svmviz.svm.precision import Effort
from tests.catalogue import LESSONS
from tests.lessons.frames import frame_of, marks, panel, value

LIFT, GAUSSIAN = LESSONS["lift"], LESSONS["gaussian"]
LIFTED = {
    "bowl": opening(LIFT),
    "saddle": opening(LIFT, "xor"),
    "cone": opening(LIFT, map="cone"),
    "steep plane": opening(LIFT, "xor", map="bowl", lam=1.0),
}
LANDS = {
    "hill": opening(GAUSSIAN, landscape=True),
    "islands": opening(GAUSSIAN, landscape=True).but(kernel=Gaussian(0.5)),
}
RAMP = opening(LESSONS["margin"], ramp=True)
ANGLES = [(-25.0, 20.0), (70.0, 50.0), (160.0, -30.0)]
SIDES = {"face_plus": 1, "face_minus": -1, "plane": 0}


def beads(picture):
    """The numbers of the points that are drawn, and their places on the screen."""
    dots = [mark for role in ("bead_plus", "bead_minus") for mark in marks(picture, role, "dots")]
    return np.concatenate([one.index for one in dots]), np.vstack([one.at for one in dots])


def projection(picture, points):
    """The 4 × 2 affine map that takes these points in space to where they are drawn."""
    index, seen = beads(picture)
    matrix = np.linalg.lstsq(with_ones(points[index]), seen)[0]
    assert with_ones(points[index]) @ matrix == pytest.approx(seen, abs=1e-6)
    return matrix


def with_ones(points):
    return np.column_stack([points, np.ones(len(points))])


def parts_of(picture, *roles):
    return [
        part for role in roles for mark in marks(picture, role, "curves") for part in mark.parts
    ]


def apart(curves, others):
    ours, theirs = (shapely.MultiLineString(list(lines)) for lines in (curves, others))
    return shapely.hausdorff_distance(ours, theirs)


def covers(mark, pixel):
    """By the winding number, as a browser fills a path."""
    turns = 0
    for part in filter(len, mark.parts):
        spokes = (part - pixel) @ (1, 1j)
        turns += np.angle(np.roll(spokes, -1) / spokes).sum()
    return abs(turns) > np.pi


def painted_at(picture, pixel):
    """The sheet's sides and the plane, in the order in which they are painted on a pixel."""
    faces = [mark for mark in picture.marks if mark.role in SIDES and mark.kind == "polygons"]
    return [SIDES[mark.role] for mark in faces if covers(mark, pixel)]


def lifted(scene):
    lift = FEATURE_MAPS[scene.params["map"]]
    X, y = scene.data.arrays()
    svm = svmviz.fit(X, y, kernel=lift.kernel, lam=scene.params["lam"] or np.inf)
    picture = panel(frame_of(scene), "space")
    return lift, svm, picture, projection(picture, lift(X)), 1.06 * np.hypot(*X.T).max()


def true_boundary(svm, centre, radius):
    window = Window.around(np.array([centre - radius, centre + radius]), padding=0.01)
    curves = shapely.MultiLineString(fields.boundary(svm, window, nodes=400))
    inside = curves.intersection(shapely.Point(centre).buffer(radius, quad_segs=64))
    return [shapely.get_coordinates(part) for part in shapely.get_parts(inside)]


@pytest.mark.parametrize("name", LIFTED)
def test_the_cut_is_the_whole_boundary_lifted_and_its_shadow_is_the_boundary(name):
    lift, svm, picture, matrix, radius = lifted(LIFTED[name])
    boundary = true_boundary(svm, np.zeros(2), radius)
    carried = [with_ones(lift(curve)) @ matrix for curve in boundary]
    assert apart(parts_of(picture, "boundary"), carried) < 0.01 * radius
    if name == "cone":  # its points do not rise straight, so a shadow would be no boundary
        assert not parts_of(picture, "cast_boundary")
        return
    (feet,) = marks(picture, "speck_plus", "dots")
    origin = feet.at[0] - svm.X[feet.index[0]] @ matrix[:2]
    shadow = [origin + curve @ matrix[:2] for curve in boundary]
    assert apart(parts_of(picture, "cast_boundary"), shadow) < 0.01 * radius


# Each lifted sheet is where a quadratic is 0. Then comes |x|², from the features.
QUADRICS = {
    "bowl": (lambda a, b, c: a * a + b * b - c, lambda a, b, c: a * a + b * b),
    "saddle": (lambda a, b, c: a * b - c, lambda a, b, c: a * a + b * b),
    "cone": (lambda a, b, c: 2 * a * b - c * c, lambda a, b, c: a + b),
}


@pytest.mark.parametrize(("turn", "tilt"), ANGLES)
@pytest.mark.parametrize("name", LIFTED)
def test_the_sheet_and_the_plane_are_painted_from_far_to_near(name, turn, tilt):
    scene = LIFTED[name].with_params(turn=turn, tilt=tilt)
    lift, svm, picture, matrix, radius = lifted(scene)
    surface, squared_radius = QUADRICS[scene.params["map"]]
    w = (svm.alpha * svm.y) @ lift(svm.X)
    to_eye = np.cross(*matrix[:3].T) * np.linalg.det(lift.pose)
    (plane,) = marks(picture, "plane", "polygons")
    edges = shapely.MultiLineString(parts_of(picture, "boundary", "wire"))
    orders = set()
    for place in np.random.default_rng(0).uniform(-0.7, 0.7, (60, 2)) * radius:
        start = lift(place)
        pixel = np.append(start, 1) @ matrix
        steps = np.array([-1, 0, 1])
        quadratic = np.polyfit(steps, surface(*(start + np.outer(steps, to_eye)).T), 2)
        depths = np.roots(quadratic).real
        if np.ptp(depths) < 0.3 or edges.distance(shapely.Point(pixel)) < 0.02:
            continue  # too near the silhouette, the rim or the cut to tell
        hits = [(depth, start + depth * to_eye) for depth in depths]
        met = [
            (depth, np.sign(hit @ w - svm.b))
            for depth, hit in hits
            if 0 <= squared_radius(*hit) <= radius**2
        ]
        if covers(plane, pixel):
            met.append(((svm.b - start @ w) / (to_eye @ w), 0))
        order = [side for _, side in sorted(met)]
        assert painted_at(picture, pixel) == order
        orders.add(tuple(order))
    assert len(orders) >= 2


@pytest.mark.parametrize(("turn", "tilt"), ANGLES)
@pytest.mark.parametrize("name", ["bowl", "saddle"])
def test_just_the_points_behind_the_sheet_are_painted_over(name, turn, tilt):
    lift, svm, picture, matrix, radius = lifted(LIFTED[name].with_params(turn=turn, tilt=tilt))
    surface, squared_radius = QUADRICS[name]
    to_eye = np.cross(*matrix[:3].T)
    checked = 0
    for position, mark in enumerate(picture.marks):
        if mark.role not in ("bead_plus", "bead_minus"):
            continue
        later = [one for one in picture.marks[position:] if one.role == "glass"]
        for point, pixel in zip(lift(svm.X[mark.index]), mark.at, strict=True):
            ahead, behind = surface(*(point + to_eye)), surface(*(point - to_eye))
            depth = (behind - ahead) / (
                ahead + behind
            )  # of the line's other meeting with the sheet
            reach = squared_radius(*(point + depth * to_eye)) / radius**2
            if abs(depth) > 0.3 and abs(reach - 1) > 0.03:
                assert any(covers(one, pixel) for one in later) == (depth > 0 and reach < 1)
                checked += 1
    assert checked >= 12


def test_the_points_rise_on_stalks_from_their_places_on_the_board():
    scene = opening(LIFT, lift=0.5, tilt=0.0)
    X, _ = scene.data.arrays()
    stalks = marks(panel(frame_of(scene), "space"), "stalk", "segments")
    assert sum(len(one.index) for one in stalks) == len(X)
    for one in stalks:
        heights = 0.5 * (X[one.index] ** 2).sum(axis=1)
        assert one.end - one.start == pytest.approx(np.outer(heights, (0, 1)))


@pytest.mark.parametrize("height", [0.0, 0.5])
def test_the_boundary_rises_with_the_sheet(height):
    _, svm, _, _, radius = lifted(LIFTED["bowl"])
    picture = panel(frame_of(opening(LIFT, lift=height, tilt=90.0, turn=0.0)), "space")
    index, seen = beads(picture)
    boundary = [
        curve + seen[0] - svm.X[index[0]] for curve in true_boundary(svm, np.zeros(2), radius)
    ]
    assert apart(parts_of(picture, "boundary"), boundary) < 0.01 * radius


def landscape(scene, effort=Effort.FULL):
    X, y = scene.data.arrays()
    svm = svmviz.fit(X, y, kernel=scene.kernel)
    picture = panel(frame_of(scene, effort), "landscape")
    centre = (X.min(axis=0) + X.max(axis=0)) / 2
    matrix = projection(picture, np.column_stack([X, svm.training_decision.clip(-3, 3)]))
    return svm, picture, matrix, centre, 1.12 * np.hypot(*(X - centre).T).max()


@pytest.mark.parametrize(("effort", "share"), [(Effort.FULL, 0.004), (Effort.DRAFT, 0.03)])
@pytest.mark.parametrize("name", LANDS)
def test_the_shore_is_the_whole_boundary(name, effort, share):
    svm, picture, matrix, centre, radius = landscape(LANDS[name], effort)
    boundary = [matrix[3] + curve @ matrix[:2] for curve in true_boundary(svm, centre, radius)]
    assert apart(parts_of(picture, "boundary", "hidden_line"), boundary) < share * radius


@pytest.mark.parametrize(("turn", "tilt"), [(-25.0, 32.0), (100.0, 15.0)])
@pytest.mark.parametrize("name", LANDS)
def test_each_line_of_sight_ends_at_the_first_ground_that_it_meets(name, turn, tilt):
    svm, picture, matrix, centre, radius = landscape(LANDS[name].with_params(turn=turn, tilt=tilt))
    to_eye = np.cross(*matrix[:3].T)
    to_eye *= np.sign(to_eye[2]) / np.hypot(*to_eye[:2])
    steps = np.linspace(2 * radius, 0.01 * radius, 600)

    def sight_line(place):
        """From the rim to the ground at a place: its heights, and how deep under ground it is."""
        line = np.append(place, svm.decision([place]).clip(-3, 3)) + np.outer(steps, to_eye)
        line = line[np.hypot(*(line[:, :2] - centre).T) < radius]
        return line, svm.decision(line[:, :2]).clip(-3, 3) - line[:, 2]

    seen = set()
    for place in centre + np.random.default_rng(0).uniform(-0.6, 0.6, (80, 2)) * radius:
        line, depths = sight_line(place)
        height = line[np.append(depths[:-1] > 0, True).argmax(), 2]
        if depths[0] > -0.1 or abs(height) < 0.15 or abs(depths.max()) < 0.004:
            continue  # it meets the wall or the shore, or grazes a ridge
        painted = painted_at(picture, np.append(line[-1], 1) @ matrix)
        is_under_the_sea = height < 0 < line[0, 2]
        expected = [-1, 0] if is_under_the_sea else [np.sign(height)]
        assert painted[-len(expected) :] == expected
        seen.add(np.sign(height))
    assert seen == {1, -1}

    burials = np.array([sight_line(point)[1].max() for point in svm.X])
    is_drawn = np.isin(np.arange(len(svm.X)), beads(picture)[0])
    assert is_drawn[burials < 0].all()
    assert (burials > 0.2).any()
    assert not is_drawn[burials > 0.2].any()


def test_the_ramp_has_the_score_as_its_height_and_meets_the_board_at_the_line():
    frame = frame_of(RAMP)
    picture, (X, _), line = panel(frame, "ramp"), RAMP.data.arrays(), line_of(RAMP)
    scores = value(frame, "length") * (X @ line.normal - line.offset)
    side_on = panel(frame_of(RAMP.with_params(turn=0.0, tilt=0.0)), "ramp")
    index, seen = beads(side_on)
    (cut,) = parts_of(side_on, "own_line")
    assert cut[0] == pytest.approx(cut[1])
    distances = X @ line.normal - line.offset
    origins = seen - np.column_stack([distances, scores])[index]
    assert np.ptp(origins, axis=0).max() < 1e-12
    assert origins[0].round(3) == pytest.approx(cut[0])  # a curve is sent with three decimals
    index, seen = beads(picture)
    for score, pixel in zip(scores[index], seen, strict=True):
        assert painted_at(picture, pixel) in ([[1], [0, 1]] if score > 0 else [[-1], [-1, 0]])


@pytest.mark.parametrize(
    ("scene", "name"),
    [(LIFTED["saddle"], "space"), (LANDS["islands"], "landscape"), (RAMP, "ramp")],
)
def test_a_solid_has_the_large_place_turns_and_exports(scene, name):
    frame = frame_of(scene)
    picture = panel(frame, name)
    assert frame.large == name
    assert [drag.path for drag in picture.drags] == ["params.turn", "params.tilt"]
    assert "var(--shade)" in thumbnail(picture, scene.data.arrays()[0], dot_scale=1)
    areas = [mark for mark in picture.marks if mark.kind == "polygons"]
    assert sum(trace.fill == "toself" for trace in figure(picture).data) == len(areas)


@pytest.mark.parametrize("tilt", [-90.0, 0.0, 90.0])
@pytest.mark.parametrize(
    "points", [[(0, 0), (1, 0)], [(1e6, 1e6), (1e6, 1e6 + 1e-3)], [(1, 1), (1, 1)]]
)
def test_two_points_from_any_side_give_finite_pictures(points, tilt):
    for scene in (*LIFTED.values(), LANDS["hill"].with_params(lam=1.0), RAMP):
        data = scene.data.but(points=points, labels=[1, -1], recipe=None)
        picture = frame_of(scene.but(data=data).with_params(tilt=tilt)).panels[0]
        corners = [part for mark in picture.marks for part in getattr(mark, "parts", [])]
        assert all(np.isfinite(part).all() for part in [picture.window.corners, *corners])
