"""A slow network on loopback: a relay that holds every byte back for a while."""

import asyncio
import threading
from contextlib import contextmanager, suppress

ONE_WAY_SECONDS = 0.05


async def _delay(reader, writer):
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while chunk := await reader.read(1 << 20):
            loop.call_later(ONE_WAY_SECONDS, writer.write, chunk)
    loop.call_later(2 * ONE_WAY_SECONDS, writer.close)


@contextmanager
def slow_way_to(port):
    """The address of the server on this port, by a way that adds 100 ms to each round trip."""

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_delay(reader, far_writer), _delay(far_reader, writer))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    opening = asyncio.start_server(join, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(opening, loop).result()
    try:
        yield f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(relay.close)
