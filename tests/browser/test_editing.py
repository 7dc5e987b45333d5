"""Every way of changing the points and the view, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.learning import words

OPENING = 12  # points in the example of /hulls


def data(board):
    return board.settle().scene()["data"]


def opening_width(board):
    """In units. The board is wider than it is high, so it shows more than −5 to 5."""
    return board.element.bounding_box()["width"] / board.unit()


def test_mouse_adds_drags_flips_erases_and_undoes(board):
    board.page.emulate_media(reduced_motion="no-preference")
    board.open("hulls").press_tool("Clear")
    expect(board.sentence).to_contain_text("empty")
    board.page.mouse.click(*board.pixel_at(2, 0))
    expect(board.sentence).to_contain_text("Every point is +1")
    board.press("−1").page.mouse.click(*board.pixel_at(-2, 0))
    assert board.settle().readout("margin") == pytest.approx(2, abs=0.02)
    assert board.readout("w")[1] == 0
    assert board.role("boundary").bounding_box()["width"] < 10  # vertical, and drawn

    frames = board.frames()
    board.drag(board.pixel_of(0), (board.unit(), 0), release=False)
    expect(board.element).not_to_have_attribute("data-frame", str(frames))
    assert board.settle().readout("margin") == pytest.approx(2.5, abs=0.03)
    board.page.mouse.up()

    board.press_tool("Flip").page.mouse.click(*board.pixel_of(0))
    assert data(board)["labels"] == [-1, -1]
    board.press_tool("Erase").page.mouse.click(*board.pixel_of(1))
    assert data(board)["labels"] == [-1]
    for _ in range(3):  # the whole drag is one step
        board.press("Undo")
    assert board.readout("margin") == pytest.approx(2, abs=0.02)
    assert board.press("Redo").readout("margin") == pytest.approx(2.5, abs=0.03)
    board.page.mouse.click(*board.pixel_of(0), button="right")
    assert data(board)["labels"] == [-1]


def test_snap_and_typed_coordinates(board):
    board.open("hulls").press_tool("Snap").page.mouse.click(*board.pixel_at(4.1, -0.8))
    assert data(board)["points"][-1] == [4, -1]
    board.page.mouse.click(*board.pixel_at(3.7, -1.3))
    expect(board.page.locator(".notice.warning")).to_contain_text("Point 13 is already there")
    board.open_tab("Points").page.mouse.click(*board.pixel_of(0))
    across = board.page.get_by_role("textbox", name="x₁", exact=True)
    expect(across).to_have_value("0")
    across.fill("−0,123456789")
    across.press("Enter")
    assert data(board)["points"][0] == [-0.123456789, 3]
    for text, cause in (("abc", "not “abc”"), ("1e99", "in size"), ("3,750", "not “3,750”")):
        across.fill(text)
        across.press("Enter")
        expect(board.page.locator(".notice.warning")).to_contain_text(cause)
        assert data(board)["points"][0] == [-0.123456789, 3]


def test_keyboard_alone(streamlit_board):
    board = streamlit_board
    board.open("hulls").press_tool("Clear").element.focus()
    keys = board.page.keyboard
    for key in ["Shift+ArrowRight", "Enter", "2", *["Shift+ArrowLeft"] * 3, "Enter"]:
        keys.press(key)
    assert (data(board)["points"], data(board)["labels"]) == ([[1, 0], [-2, 0]], [1, -1])
    for key in ["n", "ArrowUp", "ArrowUp", "ArrowUp", "n", "f"]:
        keys.press(key)
    assert (data(board)["points"], data(board)["labels"]) == ([[1, 0.3], [-2, 0]], [1, 1])
    keys.press("Delete")
    assert len(data(board)["points"]) == 1
    keys.press("Control+z")
    assert len(data(board)["points"]) == 2
    keys.press("Control+Shift+z")
    assert len(data(board)["points"]) == 1
    keys.press("+")
    left, right, *_ = data(board)["window"]
    assert right - left == pytest.approx(0.8 * opening_width(board))
    keys.press("d")
    assert data(board)["window"][0] > left
    keys.press("0")
    assert board.settle().pixel_of(0) == pytest.approx(board.spot(0.5, 0.5), abs=1)


def test_touch_taps_drags_and_pinches(new_board):
    board = new_board(width=390, height=844, has_touch=True, is_mobile=True).open("hulls")
    cdp = board.page.context.new_cdp_session(board.page)

    def swipe(*fingers):
        for step in range(7):
            at = [{"x": x + dx * step / 6, "y": y + dy * step / 6} for (x, y), (dx, dy) in fingers]
            kind = "touchMove" if step else "touchStart"
            cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
        cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        board.settle()

    board.page.touchscreen.tap(*board.spot(0.9, 0.8))
    expect(board.points).to_have_count(OPENING + 1)
    x, y = board.pixel_of(OPENING)
    swipe(((x + 12, y), (0, -50)))
    assert board.pixel_of(OPENING) == pytest.approx((x, y - 50), abs=1)
    swipe(
        (board.spot(0.15, 0.2), (-30, 0)),
        ((board.spot(0.15, 0.2)[0] + 60, board.spot(0, 0.2)[1]), (30, 0)),
    )
    left, right, *_ = data(board)["window"]
    assert right - left == pytest.approx(opening_width(board) / 2, rel=0.02)
    expect(board.points).to_have_count(OPENING + 1)
    assert board.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_pan_zoom_and_show_all_keep_one_scale(board):
    opening_gap = 3 * board.open("hulls").more_tools().unit()
    x, y = board.pixel_of(0)
    board.drag(board.spot(0.1, 0.15), (40, 25))
    assert board.pixel_of(0) == pytest.approx((x + 40, y + 25), abs=0.5)
    board.page.mouse.move(x + 40, y + 25)
    board.page.keyboard.down("Control")
    board.page.mouse.wheel(0, -100)
    board.page.keyboard.up("Control")
    for step in (
        lambda: None,
        lambda: board.press("Show all"),
        lambda: board.page.set_viewport_size({"width": 1700, "height": 700}),
    ):
        step()
        board.page.wait_for_timeout(300)
        (x0, y0), (x1, y1) = board.settle().pixel_of(0), board.pixel_of(1)  # (0, 3) and (3, 0)
        assert x1 - x0 == pytest.approx(y1 - y0, abs=0.5)
        assert x1 - x0 != pytest.approx(opening_gap, abs=2)
    expect(board.points).to_have_count(OPENING)


def test_sliders_act_while_held_and_refuse_bad_values(board):
    board.open("box")
    before = board.readout("margin")
    track = board.page.locator("[data-control='params.lam'] input[type=range]")
    board.drag(board.centre_of(track), (-50, 0), release=False)
    assert board.settle().readout("margin") > before
    board.page.mouse.up()
    board.type_value("params.lam", "2")
    expect(board.page.locator("[data-control='params.lam']")).to_contain_text(
        words(r"$C = \lambda^2 = 4$")
    )
    board.type_value("params.lam", "-1")
    expect(board.page.locator(".notice.warning")).to_contain_text("λ must be a number from")
    assert board.scene()["params"]["lam"] == 2


def test_infinity_is_one_key_from_the_end_of_the_track(board):
    track = board.open("gaussian").page.locator("[data-control='params.lam'] input[type=range]")
    track.press("ArrowLeft")
    assert board.settle().scene()["params"]["lam"] == 100
    track.press("ArrowRight")
    assert board.settle().scene()["params"]["lam"] is None
    board.type_value("params.lam", 3).type_value("params.lam", "inf")
    assert board.scene()["params"]["lam"] is None


def test_one_highlight_reaches_board_table_and_bars(board):
    page = board.open("box").open_tab("Points").page
    halo = board.element.locator(".halo")
    page.locator("[data-row='6']").hover()
    expect(halo).to_have_attribute("data-highlight", "6")
    page.mouse.move(*board.pixel_of(3))
    expect(page.locator("[data-row].lit")).to_have_attribute("data-row", "3")

    glow = board.picture("alpha").locator(".glow")
    page.mouse.move(*board.pixel_of(6))
    expect(glow).not_to_have_attribute("d", "")
    bar = board.centre_of(glow)
    page.mouse.move(*board.pixel_of(3))
    expect(glow).to_have_attribute("d", "")
    page.mouse.move(*bar)
    expect(halo).to_have_attribute("data-highlight", "6")

    # The table and the bars share a place, and a selection outlives the change.
    board.open_tab("Points").page.locator("[data-row='6'] input").first.click()
    board.open_tab("Charts")
    expect(glow).not_to_have_attribute("d", "")


def test_a_crowd_is_drawn_on_the_canvas_and_can_still_be_edited(board):
    board.open("box").load_example("Overlap").type_value("data.recipe.size", 800)
    expect(board.points).to_have_count(0)
    expect(board.element.locator("canvas.crowd")).to_be_visible()
    before = data(board)["points"][0]
    board.element.focus()
    board.page.keyboard.press("n")
    board.settle().drag(board.centre_of(board.element.locator(".halo circle")), (30, 0))
    assert data(board)["points"][0][0] > before[0]
    assert board.readout("primal") == board.readout("dual") > 0


def coordinate_of_a_selected_point(board):
    board.open_tab("Points").page.mouse.click(*board.pixel_of(0))
    return board.page.get_by_role("textbox", name="x₁", exact=True)


def cell_of_the_table(board):
    return board.open_tab("Points").page.get_by_label("Point 1, x₁")


def name_of_a_class(board):
    return board.open_tab("Points").page.get_by_label("Name of the +1 class")


def value_of_a_slider(board):
    return board.page.locator("[data-control='params.lam'] input[type=text]")


@pytest.mark.parametrize(
    "find_box",
    [coordinate_of_a_selected_point, cell_of_the_table, name_of_a_class, value_of_a_slider],
)
def test_undo_in_a_box_takes_back_the_typing_and_once_entered_the_edit(board, find_box):
    before = board.open("box").press_tool("Zoom out").scene()
    box, keys = find_box(board), board.page.keyboard

    def type_over(text):
        board.settle()
        box.select_text()
        keys.type(text)

    board.settle()
    old_text = box.input_value()
    type_over("4")
    keys.press("Enter")
    entered = board.settle().scene()
    assert entered != before

    type_over("7")
    keys.press("Control+z")
    expect(box).to_have_value("4")
    assert board.settle().scene() == entered

    keys.press("Control+z")
    expect(box).to_have_value(old_text)
    assert board.settle().scene() == before
    keys.press("Control+Shift+z")
    expect(box).to_have_value("4")
    assert board.settle().scene() == entered


def test_undo_takes_back_a_point_that_was_typed_in(board):
    board.open("hulls").open_tab("Points").page.get_by_role(
        "textbox", name="x₁", exact=True
    ).focus()
    for key in ("4", "Tab", "2", "Enter"):
        board.page.keyboard.press(key)
    assert data(board)["points"][OPENING:] == [[4, 2]]
    board.page.keyboard.press("Control+z")
    expect(board.points).to_have_count(OPENING)


def test_undo_in_an_answer_leaves_the_board_alone(board):
    x, y = board.open("hulls?exercise=by-hand").pixel_of(0)
    board.drag(board.spot(0.05, 0.5), (40, 0))  # the points are held, but the view is not
    moved = board.pixel_of(0)
    assert moved != pytest.approx((x, y), abs=10)
    answer = board.page.locator("input[name=b]")
    before = answer.input_value()
    answer.press("5")
    expect(answer).not_to_have_value(before)
    answer.press("Enter")
    answer.press("Control+z")
    expect(answer).to_have_value(before)
    assert board.settle().pixel_of(0) == moved


def test_the_focus_stays_on_the_board_after_the_delete_key(board):
    board.open("hulls").page.mouse.click(*board.pixel_of(0))
    board.page.keyboard.press("Delete")
    expect(board.settle().points).to_have_count(OPENING - 1)
    expect(board.element).to_be_focused()
    for key in ("n", "Delete"):
        board.page.keyboard.press(key)
    expect(board.settle().points).to_have_count(OPENING - 2)
    expect(board.element).to_be_focused()


@pytest.mark.parametrize("by", ["pointer", "key"])
def test_the_focus_goes_to_the_coordinates_after_the_delete_button(board, by):
    board.open("hulls").open_tab("Points").page.mouse.click(*board.pixel_of(0))
    delete = board.page.get_by_role("button", name="Delete this point")
    if by == "pointer":
        delete.click()
    else:
        delete.press("Enter")
    expect(board.settle().points).to_have_count(OPENING - 1)
    expect(delete).to_be_hidden()
    expect(board.page.get_by_role("textbox", name="x₁", exact=True)).to_be_focused()
