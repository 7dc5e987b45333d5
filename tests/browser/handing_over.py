"""A server that offers the browser's engine, and a board that takes it."""

from svmviz.hosts.browser.build import engine_folder
from tests.browser.harness import Server


def offering_server(frames="auto"):
    return Server(env={"SVMVIZ_ENGINE": str(engine_folder(print)), "SVMVIZ_FRAMES": frames})


def drag_until_handed_over(board, index):
    """Rocks a point to and fro, and leaves it where it was."""
    x, y = board.pixel_of(index)
    board.drag((x, y), (8, 0), release=False)
    for move in range(1000):
        if board.element.get_attribute("data-transport") == "worker":
            break
        board.page.mouse.move(x + 6 + move % 4, y)
        board.page.wait_for_timeout(150)
    board.page.mouse.move(x, y)
    board.page.mouse.up()
    assert board.settle().element.get_attribute("data-transport") == "worker"


def watch_traffic(page):
    """A list that grows with each request, and each message on a socket. Call before opening."""
    sent = []
    page.on("request", lambda request: request.url.startswith("http") and sent.append(request.url))
    page.on("websocket", lambda socket: socket.on("framesent", lambda _: sent.append(socket.url)))
    return sent
