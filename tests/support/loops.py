"""Running a coroutine in a test."""

import asyncio
import threading


def in_a_loop(coroutine):
    """On a thread, as the browser tests leave a loop running on this one."""
    result = []
    thread = threading.Thread(target=lambda: result.append(asyncio.run(coroutine)))
    thread.start()
    thread.join()
    return result[0]
