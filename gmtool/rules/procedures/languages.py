"""Learning and deciphering languages over weeks."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character, Study
from gmtool.model.procedure_tables import Languages
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import results
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.beliefs import LANGUAGE, noticed
from gmtool.rules.engine.faults import Faults, unknown_skills
from gmtool.rules.engine.lines import Phrase
from gmtool.rules.engine.play import Command, Play, named, offered
from gmtool.rules.engine.wording import Sentence, counted, folded, single_spaced
from gmtool.rules.procedures.procedure import Figures, Procedure


def _rules(ruleset: Ruleset) -> Languages:
    return offered(ruleset, ruleset.languages, "language study")


def weeks_studied(session: Session, study: Study) -> int:
    return max(0, (session.clock.day - study.since_day) // 7)


def study_need(session: Session, study: Study) -> int:
    rules = _rules(session.ruleset)
    return max(1, rules.decipher_need - weeks_studied(session, study)) if study.decipher else rules.learn_need


def study_of(student: Character, language: str) -> Study | None:
    wanted = folded(single_spaced(language))
    return next((study for study in student.studies if folded(study.language) == wanted), None)


def _refuse_if_known(student: Character, language: str) -> None:
    for known in student.languages:
        if folded(known) == folded(language):
            raise Refusal(f"{student.label} already knows {known}.")


class BeginStudy(Command, frozen=True):
    """On a deciphering in progress, it records that reference material was found or lost."""

    student: str
    language: str
    decipher: bool = False
    has_reference: bool = True

    def apply(self, play: Play) -> str:
        _rules(play.ruleset)
        student, language = play.session.character(self.student), named(self.language, "language")
        _refuse_if_known(student, language)
        if running := study_of(student, language):
            return self._change_reference(play, student, running)
        study = Study(language, play.session.clock.day, self.decipher, self.has_reference)
        play.set_creature(student.id, studies=(*student.studies, study))
        return play.log("party", student, f" begins to {'decipher' if self.decipher else 'learn'} {language}")

    def _change_reference(self, play: Play, student: Character, running: Study) -> str:
        if not (self.decipher and running.decipher) or running.has_reference == self.has_reference:
            raise Refusal(f"{student.label} is already studying {running.language}.")
        changed = replace(running, has_reference=self.has_reference)
        play.set_creature(
            student.id, studies=tuple(changed if study is running else study for study in student.studies)
        )
        verb = "finds" if self.has_reference else "loses"
        return play.log("party", student, f" {verb} reference material for {running.language}")


class DropStudy(Command, frozen=True):
    student: str
    language: str

    def apply(self, play: Play) -> str:
        student = play.session.character(self.student)
        dropped = study_of(student, self.language)
        if dropped is None:
            raise Refusal(f"{student.label} is not studying {self.language}.")
        play.set_creature(student.id, studies=tuple(study for study in student.studies if study != dropped))
        return play.log("party", student, f" gives up studying {dropped.language}")


class RollStudy(RollCommand, frozen=True):
    """A study in progress decides the roll; `decipher` and `has_reference` matter only without one."""

    name = "Language"

    student: Side
    language: str
    decipher: bool = False
    has_reference: bool = True

    def prepare(self, plan: Plan) -> None:
        session, ruleset = plan.session, plan.session.ruleset
        rules = _rules(ruleset)
        language = named(self.language, "language")
        student = session.character(self.student.actor)
        _refuse_if_known(student, language)
        unbegun = Study(language, session.clock.day, self.decipher, self.has_reference)
        study = study_of(student, language) or unbegun
        weeks, need = weeks_studied(session, study), study_need(session, study)
        plan.note(f"{ruleset.need_name} {need} after {counted(weeks, 'week')} of study")
        if not study.decipher and weeks < rules.learn_weeks:
            plan.warnings.append(f"Learning a language takes {counted(rules.learn_weeks, 'week')} of study.")
        if study.decipher and not study.has_reference:
            plan.warnings.append("Deciphering needs reference material.")
        plan.add(plan.build(replace(self.student, skill=rules.skill)), need)
        plan.set(show_need=True)
        plan.inputs = replace(self, language=study.language, decipher=study.decipher)

    def settle(self, play: Play, check: Check) -> Check:
        student, passed = play.session.character(self.student.actor), results(check)[0].passed
        studies = []
        for study in student.studies:
            if (study.language, study.decipher) != (self.language, self.decipher):
                studies.append(study)
            elif not passed:
                studies.append(study if study.decipher else replace(study, since_day=play.session.clock.day))
        student = replace(student, studies=tuple(studies))
        if passed and not self.decipher and self.language not in student.languages:
            # The limit on starting languages must not count one that was learned in play.
            learned = replace(student, languages=(*student.languages, self.language), advanced=True)
            student = noticed(student, learned, LANGUAGE + self.language, 1, 1, check.hidden_by)
        play.put(student)
        return check

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (f" {'tries to decipher' if self.decipher else 'studies'} {self.language}",)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        done = "deciphered" if self.decipher else "learned"
        return [(f"{self.language} is {done if results(check)[0].passed else 'not ' + done}",)]


def _figures(ruleset: Ruleset) -> Figures:
    rules = _rules(ruleset)
    yield "Learning", f"{counted(rules.learn_weeks, 'week')}, then {ruleset.need_name} {rules.learn_need}"
    yield "Deciphering", f"{ruleset.need_name} {rules.decipher_need}, less 1 for each week of study"


def _faults(ruleset: Ruleset) -> Faults:
    yield from unknown_skills(ruleset, "languages", _rules(ruleset).skill)
    if "week" not in ruleset.time:
        yield "languages", 'study takes weeks, so time needs "week"'


_PHRASES = (
    Phrase(
        "CHARACTER begins learning NAME",
        "Start to learn a language",
        lambda line: BeginStudy(line["CHARACTER"], line["NAME"]),
    ),
    Phrase(
        "CHARACTER begins deciphering NAME (without reference)",
        "Start to decipher a language",
        lambda line: BeginStudy(line["CHARACTER"], line["NAME"], True, "reference" not in line),
    ),
    Phrase(
        "CHARACTER <learns / deciphers> TONGUE (MODIFIER; using ATTRIBUTE)",
        "Roll for a language",
        lambda line: RollStudy(line.side, line.get("LANGUAGE") or line["NAME"], "deciphers" in line),
        "roll",
    ),
    Phrase(
        "CHARACTER drops LANGUAGE",
        "Give up a language",
        lambda line: DropStudy(line["CHARACTER"], line["LANGUAGE"]),
    ),
)
PROCEDURE = Procedure(
    "languages",
    "Languages",
    lambda ruleset: ruleset.languages,
    (RollStudy,),
    _figures,
    _faults,
    _PHRASES,
    "begins learns deciphers drops",
    "language study",
    about="Weeks of study, and deciphering",
)
