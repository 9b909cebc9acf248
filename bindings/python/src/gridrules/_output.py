"""Writing a report as the command does: whole or not at all, and over nothing but an earlier report."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Callable
from pathlib import Path

from . import _native


def write_report(path: str | os.PathLike[str], text: str, is_earlier: Callable[[bytes], bool]) -> None:
    # Through a link, it is the file at the far end that is replaced.
    target = Path(os.path.realpath(path))
    _check_replaceable(target, is_earlier)
    draft = target.with_name(f".gridrules-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _check_replaceable(target: Path, is_earlier: Callable[[bytes], bool]) -> None:
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(target.parent))
    if not os.path.lexists(target):
        return
    if not target.is_file():
        raise FileExistsError(errno.EEXIST, "this is not a regular file", str(target))
    if not target.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "this file is read-only", str(target))
    with target.open("rb") as file:
        held = file.read(_native.MAX_INPUT_BYTES)
    if held and not is_earlier(held):
        advice = "this is not an earlier file of this format, so it is left as it is; choose another name"
        raise FileExistsError(errno.EEXIST, advice, str(target))
