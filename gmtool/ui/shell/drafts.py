"""Text typed in any dialog or popover is kept until the form is saved or cancelled. No form has to ask."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QFileDialog, QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from gmtool.model.pictures import digest_of
from gmtool.rules.engine.wording import series
from gmtool.ui.context import Choices, Context
from gmtool.ui.prepare.typed_text import TypedText, decoded_draft, encoded_draft
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.text import shortened

TextField = QLineEdit | QPlainTextEdit
_NOTICE = "drafts"


def _text(field: TextField) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def _is_text(line: QLineEdit) -> bool:
    """Not a number, and not a search, which is known by its button for clearing."""
    number = isinstance(line, AmountBox) or isinstance(line.parent(), QAbstractSpinBox)
    return not number and not line.isClearButtonEnabled()


def _text_fields(form: QWidget) -> list[TextField]:
    fields: list[TextField] = [
        *filter(_is_text, form.findChildren(QLineEdit)),
        *form.findChildren(QPlainTextEdit),
    ]
    return [field for field in fields if field.window() is form and not field.isReadOnly()]


class _WatchedForm(QObject):
    def __init__(self, form: QWidget, context: Context) -> None:
        super().__init__(form)
        self._form, self._controller = form, context.controller
        self._title = form.accessibleName() or form.windowTitle()
        self._first: dict[str, tuple[TextField, str]] = {}
        numbers = Counter[str]()
        for field in _text_fields(form):
            numbers[name := field.accessibleName()] += 1
            self._first[f"{name} {numbers[name]}"] = (field, _text(field))
        # What a form opens with tells it from others of its kind, and from itself on a changed record.
        opening = [type(form).__name__, self._title, *(text for _, text in self._first.values())]
        self.key = digest_of(ascii(opening).encode())
        self._followed: list[TextField] = []
        self.loose: tuple[str, ...] = ()
        if content := self._controller.drafts.get(self.key):
            self._restore(decoded_draft(content))

    def _restore(self, typed: TypedText) -> None:
        self.loose = typed.loose
        for name, (field, _) in self._first.items():
            if name in typed.fields:
                (field.setText if isinstance(field, QLineEdit) else field.setPlainText)(typed.fields[name])

    def follow_fields(self) -> None:
        for field in _text_fields(self._form):
            if field not in self._followed:
                self._followed.append(field)
                field.textChanged.connect(self._keep)

    def _keep(self) -> None:
        first = [field for field, _ in self._first.values()]
        changed = {
            name: _text(field)
            for name, (field, text) in self._first.items()
            if isValid(field) and _text(field) != text
        }
        added = (_text(field) for field in self._followed if isValid(field) and field not in first)
        typed = TypedText(self._title, changed, (*self.loose, *filter(None, added)))
        self._controller.set_draft(self.key, encoded_draft(typed) if changed or typed.loose else b"")


class Drafts(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._keeping = context, False
        theme.application().focusChanged.connect(self._watch)
        context.first_painted.connect(self._offer)

    def _watch(self, old: QWidget | None, focused: QWidget | None) -> None:
        form = focused.window() if focused else None
        if not isinstance(form, QDialog | Popover) or isinstance(form, QFileDialog):
            return
        owner: QObject | None = form
        while owner and owner is not self._context.window:
            owner = owner.parent()
        if owner:
            watched = next((one for one in form.children() if isinstance(one, _WatchedForm)), None)
            if watched is None:
                watched = _WatchedForm(form, self._context)
                form.finished.connect(partial(self._drop, watched.key))
            watched.follow_fields()

    def _drop(self, key: str, *_: object) -> None:
        if not self._keeping:
            self._context.controller.set_draft(key, b"")

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Forms that close now are not cancelled: the program is ending."""
        self._keeping = True
        try:
            yield
        finally:
            self._keeping = False

    def _offer(self) -> None:
        context = self._context
        drafts = {key: decoded_draft(one) for key, one in context.controller.drafts.items()}
        if not drafts:
            return

        def copy() -> None:
            texts = (text for one in drafts.values() for text in (*one.fields.values(), *one.loose))
            QGuiApplication.clipboard().setText("\n\n".join(texts))

        def leave(discard: bool) -> None:
            context.notice_withdrawn.emit(_NOTICE)
            for key in drafts if discard else ():
                self._drop(key)

        forms = series(list(dict.fromkeys(f"“{shortened(one.title, 30)}”" for one in drafts.values()))[:4])
        text = f"What you typed in {forms} was not saved. Open the form again, and it is there."
        if any(one.loose for one in drafts.values()):
            text += " The text of rows that you added can only be copied."
        choices: Choices = [
            ("Copy it", copy),
            ("Discard it", partial(leave, True)),
            ("OK", partial(leave, False)),
        ]
        context.notify(text, "warning", choices, _NOTICE)
