"""The two palettes. Every text color reaches WCAG AA on the surfaces that it is used on."""

from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "warning", "bad", "info"]


class Colors(NamedTuple):
    window: str
    panel: str
    card: str
    control: str
    hover: str
    # A control that sits on the window, outside any panel.
    raised: str
    # What is typed into, and its outline.
    field: str
    edge: str
    line: str
    text: str
    muted: str
    # Placeholders, and controls that are switched off.
    faint: str
    accent: str
    accent_fill: str
    on_accent: str
    good: str
    warning: str
    bad: str
    info: str
    good_fill: str
    warning_fill: str
    bad_fill: str
    info_fill: str
    attribute_die: str
    skill_die: str
    gear_die: str

    def toned(self, tone: Tone) -> tuple[str, str]:
        """Ink and fill."""
        return (
            (self.muted, self.control)
            if tone == "plain"
            else (getattr(self, tone), getattr(self, f"{tone}_fill"))
        )


DARK = Colors(
    window="#14161a",
    panel="#1c1f25",
    card="#262a32",
    control="#323844",
    hover="#3f4655",
    raised="#323844",
    field="#14161a",
    edge="#3a414e",
    line="#454c5a",
    text="#ece9e2",
    muted="#a9afbb",
    faint="#8b929f",
    accent="#e8b256",
    accent_fill="#e3a948",
    on_accent="#17140d",
    good="#7fd19b",
    warning="#f6c680",
    bad="#ffa3a3",
    info="#8fbdf0",
    good_fill="#1f3f2d",
    warning_fill="#4d3619",
    bad_fill="#54252a",
    info_fill="#21374f",
    attribute_die="#ece6d8",
    skill_die="#82b4ec",
    gear_die="#c0a4e8",
)

LIGHT = Colors(
    window="#e6e3dc",
    panel="#f6f4ef",
    card="#ffffff",
    control="#e4e1d9",
    hover="#d6d2c8",
    raised="#faf9f6",
    field="#ffffff",
    edge="#c4bfb4",
    line="#b9b5ab",
    text="#1e2127",
    muted="#555b66",
    faint="#5f6570",
    accent="#855400",
    accent_fill="#eab14e",
    on_accent="#17140d",
    good="#17693a",
    warning="#7a4700",
    bad="#a81f2a",
    info="#1b5799",
    good_fill="#d6efde",
    warning_fill="#fbe6c2",
    bad_fill="#fbdcdc",
    info_fill="#d9e8f9",
    attribute_die="#3b3a36",
    skill_die="#1b5799",
    gear_die="#6a3fa8",
)

THEMES = {"dark": DARK, "light": LIGHT}

# Characters keep their color in both themes, always with dark ink on it.
CHARACTER_COLORS = ("#e58d6d", "#82b4ec", "#8fd3a6", "#dcb4ea", "#e6cb72", "#74d0d0", "#f09db8", "#b6bf8a")


def character_color(number: int) -> str:
    return CHARACTER_COLORS[number % len(CHARACTER_COLORS)]


# The same hues, dark enough for thin lines on a light surface.
_DEEP_COLORS = ("#c2502a", "#2a6fbd", "#26894a", "#9a48b8", "#9a7a0a", "#128686", "#c93f70", "#6b7633")


def character_ink(number: int, colors: Colors) -> str:
    return _DEEP_COLORS[number % len(_DEEP_COLORS)] if colors is LIGHT else character_color(number)
