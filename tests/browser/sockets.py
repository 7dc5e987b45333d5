"""Lets a test stand between a board and its server."""

# Playwright can route only a page's own sockets. So the worker's script runs in the page instead.
_SOCKET_IN_THE_PAGE = """
const RealWorker = Worker;
window.Worker = function (address, options) {
  if (!String(address).endsWith("socket-worker.js")) return new RealWorker(address, options);
  const { port1: outside, port2: inside } = new MessageChannel();
  const script = fetch(address).then((response) => response.text());
  script.then((text) => new Function("self", text)(inside));
  return Object.assign(outside, { terminate: () => outside.close() });
};
"""


def route_socket(page, handler):
    """As `page.route_web_socket`, for the board's socket. Call before opening."""
    page.add_init_script(_SOCKET_IN_THE_PAGE)
    page.route_web_socket("**/live", handler)
