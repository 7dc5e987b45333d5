"""A test leaves nothing in the tab for the next one."""

_TRACES = "[localStorage.trace, sessionStorage.trace, window.trace, history.length]"


def test_storage_history_and_scripts_do_not_reach_the_next_test(kept_tab, server):
    with kept_tab.board(server.url) as board:
        clean = board.open("hulls").page.evaluate(_TRACES)
        board.open("box").page.evaluate("localStorage.trace = sessionStorage.trace = 1")
    with kept_tab.board(server.url) as second:
        assert second.page is board.page
        assert second.open("hulls").page.evaluate(_TRACES) == clean
        second.page.add_init_script("window.trace = 1")
    with kept_tab.board(server.url) as third:
        assert third.open("hulls").page.evaluate(_TRACES) == clean
