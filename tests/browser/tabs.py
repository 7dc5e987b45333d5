"""More tabs in the browser profile of a board."""

from tests.browser.harness import Board


def new_tab(board):
    return Board(board.page.context.new_page(), board.url)


def tab_opened_by(board, link):
    with board.page.context.expect_page() as opened:
        link.click(button="middle")
    opened.value.wait_for_url(lambda url: url != "about:blank")
    opened.value.bring_to_front()
    return Board(opened.value, board.url).settle()
