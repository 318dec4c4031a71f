"""Learning and deciphering languages over weeks."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Language, Purpose, Side
from gmtool.model.creature import Character, Study
from gmtool.model.session import Session
from gmtool.rules.play import Command, Play, named, offered
from gmtool.rules.rolling import Plan, RollCommand
from gmtool.rules.wording import counted


def weeks_studied(session: Session, study: Study) -> int:
    return max(0, session.clock.week - study.since_week)


def study_need(session: Session, study: Study) -> int:
    rules = offered(session.ruleset, session.ruleset.languages, "language study")
    return max(1, rules.decipher_need - weeks_studied(session, study)) if study.decipher else rules.learn_need


def study_of(student: Character, language: str) -> Study | None:
    return next(
        (study for study in student.studies if study.language.casefold() == language.casefold()), None
    )


class BeginStudy(Command, frozen=True):
    student: str
    language: str
    decipher: bool = False
    has_reference: bool = True

    def apply(self, play: Play) -> str:
        offered(play.ruleset, play.ruleset.languages, "language study")
        student, language = play.session.character(self.student), named(self.language, "language")
        if language.casefold() in map(str.casefold, student.languages):
            raise Refusal(f"{student.label} already knows {language}.")
        if study_of(student, language):
            raise Refusal(f"{student.label} is already studying {language}.")
        study = Study(language, play.session.clock.week, self.decipher, self.has_reference)
        play.set_creature(student.id, studies=(*student.studies, study))
        return play.log("party", student, f" begins to {'decipher' if self.decipher else 'learn'} {language}")


class DropStudy(Command, frozen=True):
    student: str
    language: str

    def apply(self, play: Play) -> str:
        student = play.session.character(self.student)
        dropped = study_of(student, self.language)
        play.set_creature(student.id, studies=tuple(study for study in student.studies if study != dropped))
        return play.log("party", student, f" gives up studying {self.language}")


class RollStudy(RollCommand, frozen=True):
    """A study in progress decides what is rolled for; `decipher` matters only without one."""

    student: Side
    language: str
    decipher: bool = False

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        rules = offered(ruleset, ruleset.languages, "language study")
        language = named(self.language, "language")
        study = study_of(session.character(self.student.actor), language)
        study = study or Study(language, session.clock.week, self.decipher)
        weeks = weeks_studied(session, study)
        plan.notes.append(f"{counted(weeks, 'week')} of study")
        if not study.decipher and weeks < rules.learn_weeks:
            plan.warnings.append(f"Learning a language takes {counted(rules.learn_weeks, 'week')} of study.")
        if study.decipher and not study.has_reference:
            plan.warnings.append("Deciphering needs reference material.")
        plan.add(plan.build(replace(self.student, skill=rules.skill)), study_need(session, study))
        plan.check = replace(plan.check, show_need=True)
        return Language(study.language, study.decipher)
