"""The command line's commands, as a function."""

import json
import os
import signal
import subprocess
import warnings
from typing import Any

from pathlab._program import ending, program
from pathlab._settings import Setting, spell

_MISSED_GOAL = 1
_BAD_INPUT = 2
_PREFIX = "pathlab: "


def run(command: str, /, *arguments: str | os.PathLike[str], **settings: Setting) -> dict[str, Any]:
    """Run a command, such as "swarm" or "robots run", and return what it prints with --json.

    A run that misses its goal is a result like any other, and says so in its "status".
    """
    flags = [f"--{name}={text}" for name, text in spell(settings).items()]
    line = [program(), *command.split(), *flags, "--json", "--", *map(os.fsdecode, arguments)]
    with subprocess.Popen(
        line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            printed, stderr = process.communicate()
        except BaseException:
            _interrupt(process)
            raise
    # The other lines on standard error show progress.
    messages = [text.removeprefix(_PREFIX) for text in stderr.splitlines() if text.startswith(_PREFIX)]
    if process.returncode == _BAD_INPUT and messages:
        raise ValueError(messages[-1])
    if process.returncode not in (0, _MISSED_GOAL):
        raise ending(process.returncode, stderr)
    for message in messages:
        warnings.warn(message, stacklevel=2)
    try:
        result: dict[str, Any] = json.loads(printed)
    except json.JSONDecodeError:
        raise ValueError(f"pathlab {command} printed no result with these settings") from None
    return result


def _interrupt(process: subprocess.Popen[str]) -> None:
    """End a command as Ctrl+C does, so that a training writes its checkpoint. A second Ctrl+C kills it."""
    try:
        if os.name == "posix":  # a Windows console has passed Ctrl+C on already
            process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()
        process.wait()
