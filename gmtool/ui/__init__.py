"""The windows."""

import builtins

import PySide6.QtCore  # noqa: F401

# To offer `from __feature__ import ...`, PySide wraps every later import and reads the module's source.
# gmtool does not use that, and starts noticeably sooner without it.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
