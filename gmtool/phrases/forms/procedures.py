"""The lines that procedures have of their own."""

from gmtool.phrases.form import LineForm, RollForm
from gmtool.rules.procedures.listing import PROCEDURES

FORMS = tuple(
    (RollForm if phrase.kind == "roll" else LineForm)(phrase.pattern, phrase.meaning, phrase.build)
    for procedure in PROCEDURES
    for phrase in procedure.phrases
)
