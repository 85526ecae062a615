"""Other processes: starting one that outlives us, asking it to stop, and seeing that it has."""

import subprocess
import sys
from typing import Any

import psutil

_CREATE_NO_WINDOW = 0x08000000
# Windows has no SIGTERM, but Ctrl-C can be sent to a console by a process that is attached to it.
# A helper does that, because this process would have to give up its own console.
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
attached = kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
sys.exit(0 if attached and kernel.GenerateConsoleCtrlEvent(0, 0) else 1)
"""


def detached() -> dict[str, Any]:
    """Return the arguments of `Popen` that keep this terminal's Ctrl-C from the new process."""
    # It gets a hidden console of its own. A new process group would turn Ctrl-C off for good.
    on_windows = {"creationflags": _CREATE_NO_WINDOW}
    return on_windows if sys.platform == "win32" else {"start_new_session": True}


def ask_to_stop(process: psutil.Process) -> None:
    """Let a process that was started `detached` shut down in order."""
    helper = [sys.executable, "-c", _SEND_CTRL_C, str(process.pid)]
    if sys.platform != "win32" or subprocess.call(helper, **detached()):
        process.terminate()


def has_ended(process: psutil.Process) -> bool:
    # In a container nothing may reap an ended process, so a zombie counts as ended once its
    # last thread, and with it its ports and file locks, has gone.
    try:
        zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    except psutil.NoSuchProcess:
        return True
    return zombie or not process.is_running()
