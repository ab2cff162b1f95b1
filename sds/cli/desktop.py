"""Messages for a player who started SDS from its icon, and so has no terminal to read."""

import html
import multiprocessing
import tempfile
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import tkinter

_QUIET_SECONDS = 4.0
_FRAME_SECONDS = 0.05
_PADDING = 20

Result = TypeVar("Result")


def alert(text: str) -> None:
    """Show a message in a dialog, or in the browser where Python cannot draw one."""
    if root := _window():
        from tkinter import messagebox

        root.withdraw()
        messagebox.showwarning("SDS", text, parent=root)
        root.destroy()
        return
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as page:
        page.write(f'<!doctype html><meta charset="utf-8"><title>SDS</title>{html.escape(text)}')
    webbrowser.open(Path(page.name).as_uri())


def alert_aside(text: str) -> None:
    """Show a message from another process, since a game must not wait until it is dismissed."""
    multiprocessing.get_context("spawn").Process(target=alert, args=(text,)).start()


def with_progress(text: str, work: Callable[[], Result]) -> Result:
    """Do some work, and show a window with a moving bar if it takes a while."""
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(work)
        if wait([result], _QUIET_SECONDS).not_done and (root := _window()):
            from tkinter import TclError, ttk

            ttk.Label(root, text=text, padding=_PADDING).pack()
            bar = ttk.Progressbar(root, mode="indeterminate")
            bar.pack(fill="x", padx=_PADDING, pady=(0, _PADDING))
            bar.start()
            with suppress(TclError):  # the player has closed the window
                while wait([result], _FRAME_SECONDS).not_done:
                    root.update()
                root.destroy()
        return result.result()


def _window() -> "tkinter.Tk | None":
    try:
        import tkinter
    except ImportError:  # some Linux distributions package it apart
        return None
    try:
        root = tkinter.Tk()
    except tkinter.TclError:
        return None
    root.title("SDS")
    return root
