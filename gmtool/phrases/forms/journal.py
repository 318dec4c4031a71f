"""Lines for the journal and its story."""

from gmtool.phrases.form import LineForm
from gmtool.rules.campaign.journal import AddJournalLine, CorrectJournalLine, RemoveJournalLine, latest_line
from gmtool.rules.campaign.story import ShowStory
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command


def _correct(said: Said) -> Command:
    place = latest_line(said.session.log)
    return CorrectJournalLine(place, said["TEXT"], "secret" in said or said.session.log[place].secret)


FORMS = (
    LineForm(
        "[secret] journal TEXT",
        "A line for the players' story; with secret, for you alone",
        lambda said: AddJournalLine(said["TEXT"], "secret" in said),
    ),
    LineForm("[secret] correct journal TEXT", "Rewrite the journal's latest line", _correct),
    LineForm(
        "remove journal line",
        "Remove the journal's latest line",
        lambda said: RemoveJournalLine(latest_line(said.session.log)),
    ),
    LineForm("show last time", "Put last time's story on the table screen", lambda said: ShowStory()),
)
