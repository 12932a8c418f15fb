"""Finds Sapper's program, and keeps it running as a child process."""

import contextlib
import io
import os
import re
import subprocess
import sys
import tempfile
import warnings
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, cast

_EXIT_USAGE = 2


class EngineError(RuntimeError):
    """The program is missing, has failed or has been killed."""


def program() -> str:
    """Return the path of `solve`: the one that the package carries, unless SAPPER_SOLVE names another."""
    carried = Path(__file__).parent / "bin" / ("solve.exe" if sys.platform == "win32" else "solve")
    path = os.environ.get("SAPPER_SOLVE") or str(carried)
    if not os.path.isfile(path):
        raise EngineError(f"there is no program at {path}: install sapper with pip, or set SAPPER_SOLVE to a solve")
    return path


def as_flags(options: Mapping[str, object]) -> list[str]:
    """Write keyword arguments as the flags of the same names. None and False are left out."""
    flags = []
    for name, value in options.items():
        if value is None or value is False:
            continue
        if isinstance(value, tuple | list):
            value = ",".join(map(str, value))
        flags.append(f"--{name.replace('_', '-')}={value}")
    return flags


def _as_keywords(message: str) -> str:
    """Make a message of the program name keyword arguments in place of flags."""
    message = re.sub(r"(?m)^solve: ", "", message.strip())
    return re.sub(r"(?<![\w-])--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message)


class Child:
    """A running command of the program, which answers requests on its standard input.

    It cannot outlive this process, because it exits at the end of its input, and no other process holds that pipe.
    """

    def __init__(self, arguments: list[str]) -> None:
        command = [program(), *arguments]
        # A file, unlike a pipe, cannot fill up and stall the child.
        self._stderr = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (the finalizer closes it)
        self._stderr_read = 0
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=os.environ | {"SAPPER_ATTACHED": "1"},  # at the end of its input, it drops the work in hand
            # Ctrl-C is for Python alone, which may catch it and go on. Each of these works on one kind of system.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(io.BufferedWriter, self._process.stdin)
        self._replies = cast(io.BufferedReader, self._process.stdout)
        self._failure: str | None = None
        self._stop = weakref.finalize(self, _stop, self._process, self._requests, self._replies, self._stderr)
        _children.add(self)

    @property
    def abandoned(self) -> bool:
        """Whether this process has let go of a child that did nothing wrong, so that another may take its place."""
        return not self._stop.alive and self._failure is None

    def close(self) -> None:
        self._stop()

    def ask(self, request: bytes, length: int | None = None) -> bytes:
        """Send a request, and return a reply of the given length, or else a line."""
        if self._failure is not None:
            raise EngineError(self._failure)
        with self._closing_if_interrupted():
            with contextlib.suppress(OSError):  # the read finds out that the child has gone
                self._requests.write(request)
                self._requests.flush()
            reply = self._replies.readline() if length is None else self._replies.read(length)
        if reply.endswith(b"\n") if length is None else len(reply) == length:
            return reply

        status, message = self._process.wait(), self._new_messages()
        self._failure = f"Sapper's engine {f'was killed by signal {-status}' if status < 0 else 'has stopped'}"
        self._failure += f": {message}" if message else f" (exit status {status})" if status >= 0 else ""
        self.close()
        if status == _EXIT_USAGE and "\ngoroutine " not in message:  # a crash of a Go program has that status too
            raise ValueError(message)
        raise EngineError(self._failure)

    def pass_on_warnings(self) -> None:
        for message in self._new_messages().splitlines():
            warnings.warn(message, stacklevel=2)

    def _new_messages(self) -> str:
        self._stderr.seek(self._stderr_read)
        written = self._stderr.read()
        self._stderr_read += len(written)
        return _as_keywords(written.decode(errors="replace"))

    @contextlib.contextmanager
    def _closing_if_interrupted(self) -> Iterator[None]:
        """A reply that is left unread would be taken for the answer to the next request."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _disown(self) -> None:
        """Let go of a child that belongs to the process from which this one was forked."""
        if self._stop.detach() is not None:
            self._process.returncode = 0  # so that Popen does not wait for it
            _close(self._requests, self._replies, self._stderr)


def _stop(process: "subprocess.Popen[bytes]", *files: IO[bytes]) -> None:
    process.kill()  # it has nothing to save
    process.wait()
    _close(*files)


def _close(*files: IO[bytes]) -> None:
    """Close buffered files without sending what is left in their buffers."""
    for file in files:
        getattr(file, "raw", file).close()


_children: weakref.WeakSet[Child] = weakref.WeakSet()


def _disown_children() -> None:
    for child in list(_children):
        child._disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_children)
