"""Learning and deciphering languages over weeks."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Language, Purpose, Side
from gmtool.model.creature import Character, Study
from gmtool.model.session import Session
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import Command, Play, named, offered
from gmtool.rules.engine.wording import counted, folded, single_spaced


def weeks_studied(session: Session, study: Study) -> int:
    return max(0, session.clock.week - study.since_week)


def study_need(session: Session, study: Study) -> int:
    rules = offered(session.ruleset, session.ruleset.languages, "language study")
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
        offered(play.ruleset, play.ruleset.languages, "language study")
        student, language = play.session.character(self.student), named(self.language, "language")
        _refuse_if_known(student, language)
        if running := study_of(student, language):
            return self._change_reference(play, student, running)
        study = Study(language, play.session.clock.week, self.decipher, self.has_reference)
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

    student: Side
    language: str
    decipher: bool = False
    has_reference: bool = True

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        rules = offered(ruleset, ruleset.languages, "language study")
        language = named(self.language, "language")
        student = session.character(self.student.actor)
        _refuse_if_known(student, language)
        unbegun = Study(language, session.clock.week, self.decipher, self.has_reference)
        study = study_of(student, language) or unbegun
        weeks, need = weeks_studied(session, study), study_need(session, study)
        plan.note(f"{ruleset.need_name} {need} after {counted(weeks, 'week')} of study")
        if not study.decipher and weeks < rules.learn_weeks:
            plan.warnings.append(f"Learning a language takes {counted(rules.learn_weeks, 'week')} of study.")
        if study.decipher and not study.has_reference:
            plan.warnings.append("Deciphering needs reference material.")
        plan.add(plan.build(replace(self.student, skill=rules.skill)), need)
        plan.check = replace(plan.check, show_need=True)
        return Language(study.language, study.decipher)
