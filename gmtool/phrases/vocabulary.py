"""The names and words that one session has."""

from collections.abc import Callable, Hashable, Iterable

from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.phrases.names import Name, Names
from gmtool.rules.engine.wording import folded
from gmtool.rules.procedures.listing import PROCEDURES, procedures_of

# Keywords, what they are about, and whether a game has it. A line that needs a missing word is not offered.
_NEEDS: tuple[tuple[str, str, Callable[[Ruleset], object]], ...] = (
    ("push banes wear", "push", lambda game: game.push),
    ("stress", "Stress", lambda game: any(tracker.name == "Stress" for tracker in game.trackers)),
    ("redirect", "conditions from a push", lambda game: game.push and game.conditions),
    ("special", "special gear", lambda game: game.special_die),
    ("rare", "rare items", lambda game: game.rare_dice),
    ("spend refund nobonus", "benefits to buy", lambda game: game.benefits),
    ("expert", "expertise", lambda game: game.expertise),
    ("group no", "party check", lambda game: "no_help" in game.group_modes),
    ("weak", "Weak Link roll", lambda game: "weak_link" in game.group_modes),
    ("support", "Support roll", lambda game: "support" in game.group_modes),
    ("helped lead", "Helping Hand roll", lambda game: "helping_hand" in game.group_modes),
    ("attacks", "attack skill", lambda game: any(skill.role == "attack" for skill in game.skills)),
    ("afflict", "afflictions", lambda game: game.afflictions),
    ("cure", "afflictions", lambda game: game.afflictions or game.poison),
    ("round", "rounds", lambda game: "round" in game.time),
    ("stretch", "stretches", lambda game: "stretch" in game.time),
    ("shift", "shifts", lambda game: "shift" in game.time),
    ("week", "weeks", lambda game: "week" in game.time),
)


class Vocabulary:
    """Keep one for as long as the session stays the same: it remembers what it has looked up."""

    def __init__(self, session: Session, actions: Iterable[Name] = ()) -> None:
        self.session = session
        self.actions = tuple(actions)
        game = session.ruleset
        self.lacking = {word: what for words, what, has in _NEEDS if not has(game) for word in words.split()}
        # Procedures may share a keyword.
        had = {word for procedure in procedures_of(game) for word in procedure.keywords.split()}
        for procedure in reversed(PROCEDURES):
            self.lacking |= {word: procedure.what for word in procedure.keywords.split() if word not in had}
        if not self.actions:
            self.lacking["menu"] = "menus on the command line"
        own = {"need": game.need_name, "expert": game.expertise.name if game.expertise else ""}
        # The game's own word for a keyword, such as DT.
        self.spelling = {keyword: folded(word) for keyword, word in own.items() if word.isalpha()}
        self._names: dict[Hashable, Names] = {}

    def names(self, key: Hashable, collect: Callable[[], Iterable[Name]]) -> Names:
        if key not in self._names:
            self._names[key] = Names(collect())
        return self._names[key]
