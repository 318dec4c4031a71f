"""Two steppers for a level and its maximum, such as health or an item's bonus."""

from gmtool.ui.widgets.stepper import Stepper


class LevelAndMaximum:
    """The level never exceeds the maximum, and a full one stays full as the maximum is edited."""

    def __init__(self, names: tuple[str, str], level: int, most: int, limits: tuple[int, int]) -> None:
        self.level = Stepper(names[0], 0, limits[1], level, caption=False)
        self.most = Stepper(names[1], *limits, most, caption=False)
        # What each was last set to by hand. Typing 16 passes through 1, which must not stick to the other.
        self._level: int | None = None if level == most else level
        self._most = self._first_most = most
        self._level_edited = False
        self.level.stepped.connect(self._set_level)
        self.most.stepped.connect(self._set_most)

    def _set_level(self, level: int) -> None:
        self._level, self._level_edited = level, True
        self.most.set_value(max(level, self._most))

    def _set_most(self, most: int) -> None:
        self._most = most
        self.level.set_value(most if self._level is None else min(most, self._level))

    def follow(self, level: int) -> None:
        """Play has set the level. It shows unless the GM has typed another."""
        if not self._level_edited:
            self._level = None if level == self._first_most else level
            self._set_most(self._most)
