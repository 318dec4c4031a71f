import re
import shutil
import subprocess

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.model.ability import Ability, Effect, Expense
from gmtool.model.creature import PARTY, Item
from gmtool.model.log import Entry, Log
from gmtool.model.status import GM, Status
from gmtool.model.tracker import Belief
from gmtool.rules.creatures.counters import SetCounter
from gmtool.storage.exporting.recap import recap
from gmtool.storage.importing.roster import read_roster
from gmtool.storage.rulesets import built_in_text, read_ruleset
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import read_session, write_session
from gmtool.ui.shell.files import pdf as pdf_module
from gmtool.ui.shell.files.foe_printout import foes_pdf
from gmtool.ui.shell.files.new_session import NewSessionForm
from gmtool.ui.shell.files.party_printout import party_sheet_pdf
from gmtool.ui.shell.files.recap_pdf import recap_pdf
from gmtool.ui.shell.files.sheet_printout import character_sheets_pdf
from tests.gm import User, find
from tests.support import FIXTURES, NOW, edited, magitech, played, tides
from tests.ui.dropping import drop

PLAYED = FIXTURES / "version-1-tides.json"


def opened(application, action):
    application.window.context.actions[action].trigger()
    return QApplication.activeModalWidget()


def own_ruleset(form, entry):
    User(form).click("Your own ruleset")
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == entry))
    QTest.keyClick(menu, Qt.Key.Key_Return)


def pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_pdf_carries_its_title_and_reads_without_complaint(qapp):
    if not shutil.which("pdfinfo"):
        pytest.skip("pdfinfo is not installed")
    title = "Zoë (>>) \\ trailer 🎲"
    content = pdf_module.pdf(title, [pdf_module.Part("One"), pdf_module.Part("Two")])
    done = subprocess.run(["pdfinfo", "-enc", "UTF-8", "-"], input=content, capture_output=True, check=True)
    facts = dict(re.findall(r"(\w+): +(.*)", done.stdout.decode().replace("\r", "")))
    assert (facts["Title"], facts["Creator"], facts["Pages"], done.stderr) == (title, "gmtool", "2", b"")


def text_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    done = subprocess.run(
        ["pdftotext", "-enc", "UTF-8", "-", "-"], input=pdf, capture_output=True, check=True
    )
    assert not done.stderr
    return done.stdout.decode()


def test_a_dropped_roster_is_previewed_and_imported_as_one_step(launch, game):
    write_session(game, replace(tides(), characters=tides().characters[:1]))
    application = launch(game)
    context = application.window.context
    drop(application.window, FIXTURES / "tides-party.xlsx")
    dialog = QApplication.activeModalWidget()
    assert dialog.verdict.text() == "4 characters: 3 new and 1 unchanged." and len(context.session.party) == 1
    User(dialog).press("Return")
    assert [one.name for one in context.session.party] == ["Anghor", "Mirel", "Old Tamsin", "Zoë"]
    assert context.controller.undo_stack.count() == 1


def test_pasted_cells_with_a_fault_cannot_be_imported(launch, game):
    application = launch(game)
    dialog = opened(application, "file.import")
    for body, allowed in (("<b>x</b>", False), ("5", True)):
        QApplication.clipboard().setText(f"Name\tBody\tPlayer\nmirel\t{body}\tA\n")
        User(dialog).click("Paste cells")
        assert dialog.confirm.isEnabled() == allowed
        assert (
            dialog.remarks.model().stringList()[0].startswith("Row 1, Player" if allowed else "Row 2, Body")
        )
    User(dialog).click(dialog.confirm)
    assert application.window.context.session.character("mirel").attributes["Body"] == 5


def test_enter_chooses_a_roster_then_reads_it_again_then_imports_it(launch, game, picks, tmp_path):
    application = launch(game)
    dialog = opened(application, "file.import")
    picks.append(path := tmp_path / "party.csv")
    for body in ("x", "5", "5"):
        path.write_text(f"Name,Body\nMirel,{body}\n", encoding="utf-8")
        User(dialog).press("Return")
    assert application.window.context.session.character("mirel").attributes["Body"] == 5


def test_enter_on_a_game_starts_it(launch):
    application = launch()
    QTest.keyClick(find(application.welcome.form, "Magitech"), Qt.Key.Key_Return)
    assert application.window.context.ruleset.id == "magitech"


def test_a_dropped_session_opens(launch, game):
    application = launch()
    drop(application.welcome, game)
    assert application.window.context.session == tides()


def test_foes_move_to_another_session(launch, game, picks, tmp_path):
    application = launch(game)
    dialog = opened(application, "file.export_transfer")
    assert not dialog.confirm.isEnabled()
    dialog.tree.findItems("Encounters", Qt.MatchFlag.MatchExactly)[0].setCheckState(0, Qt.CheckState.Checked)
    picks.append(tmp_path / "part.json")
    User(dialog).click(dialog.confirm)
    application.begin(replace(tides(), library=(), encounters=()))
    drop(application.window, tmp_path / "part.json")
    assert [one.name for one in application.window.context.session.encounters] == [
        one.name for one in tides().encounters
    ]
    assert application.window.context.controller.undo_stack.count() == 1


def test_every_export_writes_its_file_but_never_over_the_session(launch, game, picks, tmp_path):
    shutil.copy(PLAYED, game)
    application = launch(game)
    for name in ("roster", "template", "party_sheet", "character_sheets", "recap"):
        picks.append(tmp_path / name)
        if dialog := opened(application, f"file.export_{name}"):
            User(dialog).click(dialog.confirm)
    session = read_session(PLAYED)
    assert read_roster(tmp_path / "roster", session).characters == session.characters
    assert (tmp_path / "template").read_text(encoding="utf-8-sig").startswith("Name,Body")
    printed = [(tmp_path / name).read_bytes() for name in ("party_sheet", "character_sheets", "recap")]
    assert list(map(pages, printed)) == [1, 4, 1]
    picks.append(game)
    opened(application, "file.export_roster")
    assert read_session(game) == session and "own file" in application.window.notices.texts[0]
    assert "Perception" not in text_of(printed[2])


def test_an_exported_ruleset_is_edited_and_played(launch, game, picks, tmp_path):
    application, path = launch(game), tmp_path / "mine.toml"
    picks.extend([path] * 3)
    dialog = opened(application, "file.export_ruleset")
    User(dialog).click(dialog.confirm)
    text, dialog = path.read_text(encoding="utf-8"), opened(application, "file.new")
    path.write_text(text.replace('"Soul"', '"Heart"', 1), encoding="utf-8")
    own_ruleset(dialog, "Choose a file…")
    User(dialog).click("Start session")
    assert 'no attribute called "Soul"' in dialog.form.problem.text()
    path.write_text(text.replace('"Soul"', '"Heart"'), encoding="utf-8")
    find(dialog, "Title").setText("Homebrew")
    User(dialog).click("Start session")
    assert application.save_now()
    assert read_session(application.current.file.path).ruleset.attributes[-1].name == "Heart"
    path.unlink()
    dialog = opened(application, "file.export_ruleset")
    User(dialog).click(dialog.confirm)
    assert read_ruleset(path) == application.window.context.ruleset


def test_the_faults_of_a_ruleset_come_into_sight_in_a_low_window(launch, tmp_path, qtbot):
    application, path = launch(), tmp_path / "mine.toml"
    text = re.sub(r'attributes = \["', lambda found: f"{found[0]}{found.start()}", built_in_text("tides"))
    path.write_text(text, encoding="utf-8")
    application.welcome.resize(1090, 530)
    QApplication.processEvents()
    application.take_file(path)
    problem = application.welcome.findChild(NewSessionForm).problem
    qtbot.waitUntil(lambda: problem.visibleRegion().boundingRect().height() == problem.height() > 200)
    assert "mine.toml: line " in problem.text()


def test_a_copy_to_edit_needs_no_session(launch, picks, tmp_path):
    application = launch()
    picks.append(path := tmp_path / "mine.toml")
    own_ruleset(application.welcome, "Save a copy of Magitech to edit…")
    path.write_text(path.read_text(encoding="utf-8").replace('"Will"', '"Grit"'), encoding="utf-8")
    User(application.welcome).click("Start session")
    assert "Grit" in [one.name for one in application.window.context.ruleset.attributes]


def test_a_sheet_does_not_tell_of_a_secret_cure(launch):
    launch()
    session = edited(tides(), "anghor", believed_statuses=(Status("a", "Marsh fever", hidden_by=GM),))
    assert "Marsh fever" in text_of(character_sheets_pdf(session, session.party))


def test_sheets_keep_text_as_text_and_secrets_secret(launch):
    launch()
    secrets = {"notes": "traitor", "statuses": (Status("a", "Wolfsbane", "curse", hidden_by=GM),)}
    session = edited(
        tides(), "anghor", name="<b>R&D</b>", health=3, believed={"health": Belief(12)}, **secrets
    )
    for pdf in (character_sheets_pdf(session, session.party), party_sheet_pdf(session)):
        text = text_of(pdf)
        assert "<b>R&D</b>" in text and "12 of 14" in text
        assert "traitor" not in text and "Wolfsbane" not in text


def test_sheets_show_all_that_the_players_know(launch):
    launch()
    ward = Effect(status=Status("", "Warded", armor=2))
    session = played(
        edited(
            magitech(),
            "kessa",
            abilities=(Ability("w", "Ward", "A <i>shell</i>", costs=(Expense("Doom"),), effect=ward),),
            talents=(Status("t", "Quick", modifier=1),),
            traits=("Forge",),
            gear=(Item("c", "Cells", quantity=3), Item("v", "Vest", 2, 2, is_armor=True, worn=True)),
            statuses=(Status("s", "Hexed", armor=5, hidden_by=GM),),
            believed={"count:c": Belief(8)},
        ),
        SetCounter(("kessa",), "Doom", 2, secret=True),
    )
    session = played(session, SetCounter((PARTY,), "Fuel", 7))
    sheet, party = (
        text_of(character_sheets_pdf(session, session.party[:1])),
        text_of(party_sheet_pdf(session)),
    )
    for words in ("A <i>shell</i>", "Warded: armor 2", "Quick", "Forge", "Credits"):
        assert words in sheet
    for text in (sheet, party):
        assert "Cells × 8" in text and re.search(r"Armor\s+2", text)
        assert "Doom" not in text and "Hexed" not in text
    assert "Fuel 7" in party


def test_many_abilities_get_pages_of_their_own_and_foes_are_printed_whole(launch):
    launch()
    spells = tuple(Ability(str(n), f"Spell{n}", "Words. " * 30) for n in range(40))
    session = edited(tides(), "anghor", abilities=spells)
    sheet = character_sheets_pdf(session, session.party[:1])
    assert pages(sheet) > 1 and re.findall(r"Spell(\d+)", text_of(sheet)) == list(map(str, range(40)))
    text = text_of(foes_pdf(session, [replace(session.library[0], abilities=spells), *session.library]))
    assert "Spell39" in text and all(foe.name in text for foe in session.library)


def test_sheets_shrink_to_their_page_and_a_recap_runs_on(launch):
    launch()
    laden = edited(tides(), "anghor", gear=tuple(Item(str(n), f"Thing{n}") for n in range(60)))
    crowd = replace(
        magitech(), characters=tuple(replace(magitech().party[0], name=f"Crew{n}") for n in range(30))
    )
    sheet, party = character_sheets_pdf(laden, laden.party[:1]), party_sheet_pdf(crowd)
    assert pages(sheet) == pages(party) == 1 and "Thing59" in text_of(sheet) and "Crew29" in text_of(party)
    long = replace(tides(), log=Log().extended(Entry(NOW, "roll", f"Event{n}.") for n in range(200)))
    assert re.findall(r"Event(\d+)", text_of(recap_pdf(recap(long, 1, True)))) == list(map(str, range(200)))


def test_the_recap_is_the_story_and_the_gms_has_every_event(launch, game, picks, tmp_path):
    shutil.copy(PLAYED, game)
    application = launch(game)
    assert application.window.command_bar.run("journal They spared <b>R&D</b>")
    texts = []
    for option in ((), ("Contents", "Every event, and the dice"), ("For", "The GM, with secrets")):
        picks.append(tmp_path / "recap.pdf")
        user = User(dialog := opened(application, "file.export_recap"))
        if option:
            user.pick(find(dialog, option[0]), option[1])
        user.click(dialog.confirm)
        texts.append(text_of((tmp_path / "recap.pdf").read_bytes()))
    assert all("They spared <b>R&D</b>" in text for text in texts)
    assert ["Last time" in text for text in texts] == [True, False, False] and "with secrets" in texts[2]


def listed(dialog):
    return [dialog.list.item(at).text() for at in range(dialog.list.count())]


def test_a_dropped_folder_of_notes_is_one_step_with_a_report(launch, game, picks, tmp_path):
    (vault := tmp_path / "R&D").mkdir()
    (vault / "Inn.md").write_bytes("---\nname: <b>R&D</b>\n---\nPaweł".encode("cp1250"))
    (vault / "rules.pdf").write_text("%PDF")
    application = launch(game)
    context = application.window.context
    drop(application.window, vault)
    report = QApplication.activeModalWidget()
    assert "Inn.md: The note <b>R&D</b>" in listed(report) and listed(report)[1].startswith("rules.pdf")
    QTest.keyClick(report.encoding, Qt.Key.Key_C)
    User(QApplication.activeModalWidget()).click("Done")
    [page] = context.session.pages
    assert page.notes == "Paweł" and context.controller.undo_stack.count() == 1

    context.controller.type_notes(page.id, "Mine")
    (vault / "Inn.md").write_text("Theirs")
    picks.append(vault / "Inn.md")
    report = opened(application, "file.import_note")
    assert context.session.pages[0].notes == "Mine"
    User(report).click("Use the files’ version")
    User(QApplication.activeModalWidget()).click("Done")
    assert context.session.pages[0].notes == "Theirs"
    context.controller.undo()
    assert context.session.pages[0].notes == "Mine"

    picks += [vault, vault]
    opened(application, "file.export_notes")
    opened(application, "file.export_notes")
    assert len(list(vault.glob("* notes*/Notes/*.md"))) == 2


def test_a_chapter_moves_to_another_session(launch, game, picks, tmp_path):
    write_session(game, sample := sample_session("tides"))
    application = launch(game)
    dialog = opened(application, "file.export_transfer")
    dialog.tree.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    picks.append(tmp_path / "part.json")
    User(dialog).click(dialog.confirm)
    application.begin(replace(tides(), scenes=()))
    drop(application.window, tmp_path / "part.json")
    assert [one.notes for one in application.window.context.session.scenes] == [
        one.notes for one in sample.scenes
    ]
    assert "3 scenes, 3 people" in application.window.notices.texts[0]
