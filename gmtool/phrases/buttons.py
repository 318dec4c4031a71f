"""A line in backticks is a button. Notes may come from anyone, so it plays only lines of play."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.phrases.grammar import TOPICS
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.journal import CorrectJournalLine, RemoveJournalLine
from gmtool.rules.campaign.rest import SetRestRules
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.creatures.abilities import RemoveFromSheet
from gmtool.rules.creatures.counters import RemoveCounter
from gmtool.rules.creatures.statuses import ForgetStatus
from gmtool.rules.engine.play import Command

_PREPARING = (*TOPICS["Preparing"], *TOPICS["Window"])
_UNMAKING = (
    SetRestRules,
    RemoveFromSheet,
    RemoveCounter,
    ForgetStatus,
    CorrectJournalLine,
    RemoveJournalLine,
)


def button_command(text: str, vocabulary: Vocabulary) -> Command:
    """Raises the refusal that says why the text is no button just now. Plain dice roll in secret."""
    reading = Reading(text, vocabulary)
    request, faces = reading.line()
    if not isinstance(request, Command) or isinstance(request, _UNMAKING) or reading.forms[0] in _PREPARING:
        raise Refusal("A button plays only lines of play. Type this one in the command bar.")
    if faces is not None:
        raise Refusal("A button rolls its own dice. Leave out what follows the =.")
    return replace(request, secret=True) if isinstance(request, RollAmount) else request
