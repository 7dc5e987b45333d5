"""What moves on the board, between two steps and when a solution is played."""

from tests.browser.learning import click, present

# Notes how the board is in each animation frame.
FILM = """board => {
  window.film = [];
  const look = () => {
    const scales = board.getAnimations({ subtree: true })
      .map((animation) => animation.effect.getKeyframes()[0]?.scale);
    film.push({
      settled: board.dataset.settled === "true",
      boundary: board.querySelector("[data-role=boundary]")?.getAttribute("d"),
      growing: scales.filter((scale) => scale === "0").length,
      shrinking: scales.filter((scale) => scale === "1").length,
    });
    requestAnimationFrame(look);
  };
  look();
}"""


def test_the_clicker_plays_a_solution_and_the_board_settles_only_at_its_end(new_board):
    board = present(new_board(reduced_motion="no-preference").open("box?step=outlier&whole"))
    board.element.evaluate(FILM)
    click(board)
    film = board.page.evaluate("film")
    first, last = film[0]["boundary"], film[-1]["boundary"]
    on_the_way = [still for still in film if still["boundary"] not in (first, last)]
    assert on_the_way
    assert not any(still["settled"] for still in on_the_way)
    assert board.readout("margin") > 1


def test_only_the_points_that_go_or_come_shrink_or_grow(new_board):
    board = new_board(reduced_motion="no-preference").open("dual?step=sum&whole")
    board.element.evaluate(FILM)
    board.page.get_by_role("button", name="stays as it is").click()
    board.settle()
    assert board.element.locator(".own path[fill]").count() == board.points.count() == 3
    board.press("Start again")
    counts = {(still["shrinking"], still["growing"]) for still in board.page.evaluate("film")}
    assert counts == {(0, 0), (9, 0), (0, 9)}
