"""Lines for the journal and its story."""

from gmtool.phrases.form import LineForm
from gmtool.rules.campaign.journal import AddJournalLine, CorrectJournalLine, RemoveJournalLine, latest_line
from gmtool.rules.campaign.story import ShowStory
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command


def _correct(line: TypedLine) -> Command:
    place = latest_line(line.session.log)
    return CorrectJournalLine(place, line["TEXT"], "secret" in line or line.session.log[place].secret)


FORMS = (
    LineForm(
        "[secret] journal TEXT",
        "A line for the players' story; with secret, for you alone",
        lambda line: AddJournalLine(line["TEXT"], "secret" in line),
    ),
    LineForm("[secret] correct journal TEXT", "Rewrite the journal's latest line", _correct),
    LineForm(
        "remove journal line",
        "Remove the journal's latest line",
        lambda line: RemoveJournalLine(latest_line(line.session.log)),
    ),
    LineForm("show last time", "Put last time's story on the table screen", lambda line: ShowStory()),
)
