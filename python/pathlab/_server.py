"""The child process, and the framing of docs/protocol.md."""

import contextlib
import enum
import io
import os
import struct
import subprocess
import sys
import tempfile
import weakref
from typing import IO, cast

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from pathlab._errors import PathlabError
from pathlab._program import ending, program

PROTOCOL = 1

_HEADER = struct.Struct("<II")
_EXCEPTIONS: dict[int, type[Exception]] = {1: ValueError, 2: ResetNeeded, 3: PathlabError}


class Operation(enum.IntEnum):
    """What a request asks for."""

    OPEN = 1
    RESET = 2
    STEP = 3
    RENDER = 4
    SHOW = 5
    MODEL = 6
    SCORE = 7
    FINISH = 8


class Server:
    """One `pathlab serve`. It ends when it is stopped, when it is garbage, and when Python ends."""

    def __init__(self) -> None:
        path = program()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        # In a group of its own it does not get the terminal's Ctrl+C, so environments outlive one that is caught.
        self.process = subprocess.Popen(
            [path, "serve"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(io.FileIO, self.process.stdin)
        self._replies = io.BufferedReader(cast(io.FileIO, self.process.stdout), 1 << 16)
        self._owner = os.getpid()
        self._ending = "the environment is closed"
        self._stop = weakref.finalize(self, _stop, self._owner, self.process, self._replies, self._stderr)

    @property
    def usable(self) -> bool:
        """Whether requests can still be made, from this process."""
        return not self._requests.closed and self._owner == os.getpid()

    def request(self, operation: Operation, body: bytes = b"") -> NDArray[np.uint8]:
        """Send a request, and return the body of the reply in memory of its own."""
        if not self.usable:
            forked = "an environment cannot be used across a fork; make it in the process that steps it"
            raise PathlabError(self._ending if self._requests.closed else forked)
        try:
            status, reply = self._exchange(operation, body)
        except (OSError, EOFError):
            raise self._died() from None
        except BaseException:
            # Half of a message may be in a pipe, so the next reply could not be trusted.
            self._ending = "the environment was interrupted in the middle of a call; make another"
            self.stop()
            raise
        if status:
            raise _EXCEPTIONS[status](reply.tobytes().decode(errors="replace"))
        return reply

    def _exchange(self, operation: Operation, body: bytes) -> tuple[int, NDArray[np.uint8]]:
        message = _HEADER.pack(operation, len(body)) + body
        sent = self._requests.write(message)
        while sent < len(message):
            sent += self._requests.write(memoryview(message)[sent:])
        header = self._replies.read(_HEADER.size)
        if len(header) < _HEADER.size:
            raise EOFError
        status, length = _HEADER.unpack(header)
        if status and status not in _EXCEPTIONS:
            raise PathlabError(f"{self.process.args!r} does not speak Pathlab's protocol")
        reply = np.empty(length, np.uint8)
        if self._replies.readinto(reply.data) < length:
            raise EOFError
        return status, reply

    def _died(self) -> PathlabError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=1)
        self._stderr.seek(0)
        said = self._stderr.read(4000).decode(errors="replace")
        self.stop()
        error = ending(self.process.returncode, said)
        self._ending = str(error)
        return error

    def widen(self, size: int) -> None:
        """Let a reply of that size cross in fewer pieces, where the system allows."""
        if sys.platform == "linux" and size > 1 << 16:
            import fcntl

            with contextlib.suppress(OSError):
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, min(size, 1 << 20))

    def stop(self) -> None:
        """End the process and wait for it. A second call does nothing."""
        self._stop()


def _stop(owner: int, process: subprocess.Popen[bytes], *files: IO[bytes]) -> None:
    if os.getpid() != owner:  # a forked copy must leave the parent's server alone
        return
    try:
        cast(io.FileIO, process.stdin).close()
        if os.name == "posix":  # a fork may hold the input open. The server still finishes its GIF
            process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(timeout=2)
    finally:
        process.kill()
        process.wait()
        for file in files:
            file.close()
