"""Controls that show one value of the draft and change it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from gmtool.dice.die import Die
from gmtool.model.ruleset import Ruleset
from gmtool.record import LARGEST, MOST_FACES
from gmtool.rules.campaign.ruleset_faults import MOST_SUCCESSES_A_FACE
from gmtool.rules.engine.wording import single_spaced
from gmtool.rules.game.editing import with_faces, with_sides
from gmtool.rules.game.places import KeyPath
from gmtool.ui.prepare.game.form import GameForm, Lens, Place, lens_of
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets.controls import Button, Choice, check_box, line_edit, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, shortened

# The words and the value of each, for the game as it stands.
Options = Callable[[Ruleset], Iterable[tuple[str, Any]]]
NAME_WIDTH = 150


def fixed(*options: tuple[str, Any]) -> Options:
    return lambda _: options


def named(key: str, none: str = "") -> Options:
    """The game's attributes, skills, trackers or tables."""

    def options(game: Ruleset) -> Iterator[tuple[str, str]]:
        yield from [(none, "")] * bool(none)
        yield from ((one.name, getattr(one, "key", one.name)) for one in getattr(game, key))

    return options


def _with_strays(options: Iterable[tuple[str, Any]], values: Iterable[object]) -> list[tuple[str, Any]]:
    """What the game has lost stays in sight, beside its fault."""
    options = list(options)
    known = [value for _, value in options]
    return options + [(str(value or "Choose one"), value) for value in values if value not in known]


def show_text(edit: QLineEdit, shown: str) -> None:
    if single_spaced(edit.text()) != shown:
        edit.setText(shown)
        edit.setCursorPosition(0)


def text(form: GameForm, place: Place, name: str, placeholder: str = "") -> QLineEdit:
    lens, edit = lens_of(place), line_edit(name, placeholder=placeholder)
    edit.textEdited.connect(lambda: form.put(edit, lens, lambda: single_spaced(edit.text()), typed=True))
    form.follow(edit, lambda game: show_text(edit, lens.get(game)), lens.path)
    return edit


def word(form: GameForm, place: Place, name: str) -> Flow:
    """A field for a word or two, which need not be as wide as the page."""
    edit = text(form, place, name)
    edit.setFixedWidth(NAME_WIDTH)
    return Flow(edit)


def paragraphs(path: KeyPath) -> Lens:
    """A file breaks its lines anywhere, and the reference joins them again."""
    whole = lens_of(path)
    return whole._replace(get=lambda game: re.sub(r"(?<=\S)\n(?=\S)", " ", whole.get(game)))


def parted(path: KeyPath, mark: str) -> Lens:
    """A list of texts as one, with this mark between them."""
    whole = lens_of(path)
    return Lens(
        path,
        lambda game: (mark if mark.isspace() else f"{mark} ").join(whole.get(game)),
        lambda game, typed: whole.put(game, tuple(filter(None, map(str.strip, typed.split(mark))))),
    )


def prose(
    form: GameForm, place: Place, name: str, placeholder: str = "", height: int = 110
) -> QPlainTextEdit:
    lens, edit = lens_of(place), QPlainTextEdit()
    edit.setAccessibleName(name)
    edit.setPlaceholderText(placeholder)
    edit.setTabChangesFocus(True)
    edit.setFixedHeight(height)

    def load(game: Ruleset) -> None:
        if edit.toPlainText() != lens.get(game):
            with QSignalBlocker(edit):
                edit.setPlainText(lens.get(game))

    edit.textChanged.connect(lambda: form.put(edit, lens, edit.toPlainText, typed=True))
    form.follow(edit, load, lens.path)
    return edit


def number(
    form: GameForm, place: Place, name: str, least: int = 0, most: int = LARGEST, none: str = ""
) -> Stepper:
    """With a word for `none`, 0 stands for no value."""
    lens, stepper = lens_of(place), Stepper(name, least, most, caption=False)
    stepper.zero = none or "0"
    ignore_wheel(stepper.box)

    def value() -> object:
        return stepper.box.value() or (None if none else 0)

    def load(game: Ruleset) -> None:
        stepper.box.setModified(False)
        stepper.set_value(lens.get(game) or 0)

    stepper.stepped.connect(lambda: form.put(stepper, lens, value, typed=True))
    form.follow(stepper, load, lens.path)
    return stepper


def tick(form: GameForm, place: Place, words: str, hint: str = "") -> QCheckBox:
    lens, box = lens_of(place), check_box(words, hint=hint)
    box.setAccessibleName(words)
    box.clicked.connect(lambda: form.put(box, lens, box.isChecked))
    form.follow(box, lambda game: box.setChecked(bool(lens.get(game))), lens.path)
    return box


def part(
    form: GameForm, path: KeyPath, words: str, start: Callable[[Ruleset], object], about: str = ""
) -> bool:
    """A tick for a part that a game may lack. Returns whether this one has it."""
    whole = lens_of(path)
    has = Lens(
        path,
        lambda game: whole.get(game) not in (None, ()),
        lambda game, wanted: whole.put(
            game, start(game) if wanted else () if isinstance(whole.get(game), tuple) else None
        ),
    )
    line = row(tick(form, has, words), ElidedLabel(about, "muted"), spacing=12)
    line.setStretch(1, 1)
    form.add(line)
    return bool(form.shaped_by(has.get))


def choice(form: GameForm, place: Place, name: str, options: Options) -> Choice[Any]:
    lens, box = lens_of(place), Choice[Any](name, most=44)
    ignore_wheel(box)

    def load(game: Ruleset) -> None:
        box.set_options(_with_strays(options(game), [lens.get(game)]))
        box.choose(lens.get(game))

    box.picked.connect(lambda: form.put(box, lens, box.value))
    form.follow(box, load, lens.path)
    return box


def chips(form: GameForm, place: Place, name: str, options: Options) -> Flow:
    """Any number of the options."""
    lens, flow = lens_of(place), Flow(least_height=28, gap=4)
    offered = form.shaped_by(lambda game: _with_strays(options(game), lens.get(game)))

    def flip(chip: Button, value: object) -> None:
        had = lens.get(form.game)
        form.put(chip, lens, lambda: tuple(one for _, one in offered if (one in had) != (one == value)))

    def load(chip: Button, value: object, game: Ruleset) -> None:
        chip.setChecked(value in lens.get(game))

    for words, value in offered:
        flow.add(chip := Button(shortened(words, 40), checkable=True))
        chip.setAccessibleName(f"{name}: {words}")
        chip.clicked.connect(lambda *_, chip=chip, value=value: flip(chip, value))
        form.follow(chip, partial(load, chip, value), lens.path)
    return flow


def die(form: GameForm, path: KeyPath, name: str) -> list[QWidget]:
    """Its size, and a button for each face that counts its successes up."""
    whole = lens_of(path)
    size = Lens(
        path,
        lambda game: whole.get(game).sides,
        lambda game, sides: whole.put(game, with_sides(whole.get(game), sides)),
    )
    sizes = fixed(*((f"d{sides}", sides) for sides in range(2, MOST_FACES + 1)))

    def count_up(button: Button, face: int) -> None:
        old: Die = whole.get(form.game)
        # Up to one more than any other face has, and then back to none.
        top = min(MOST_SUCCESSES_A_FACE, max(s for at, s in enumerate(old.scores, 1) if at != face) + 1)
        scores = [(s + 1) * (s < max(2, top)) if at == face else s for at, s in enumerate(old.scores, 1)]
        form.put(button, whole, lambda: with_faces(scores))

    def load(button: Button, face: int, game: Ruleset) -> None:
        score = whole.get(game).score(face)
        button.setText(f"{face} {'★' * score if score <= 4 else f'★×{score}'}".strip())
        button.setChecked(score > 0)
        button.setAccessibleDescription(f"Successes: {score}")

    parts: list[QWidget] = [choice(form, size, f"{name}: sides", sizes)]
    for face in range(1, form.shaped_by(size.get) + 1):
        parts.append(
            button := Button("", hint="Click for one more success, and on round to none", checkable=True)
        )
        button.setAccessibleName(f"{name}: face {face}")
        button.setProperty("snug", True)
        button.setMinimumWidth(32)
        button.clicked.connect(lambda *_, button=button, face=face: count_up(button, face))
        form.follow(button, partial(load, button, face), path)
    return parts
