"""The subcommand that writes an evening's recap."""

from argparse import Namespace

from gmtool.errors import Refusal
from gmtool.rules.campaign.log_search import evening_span
from gmtool.rules.campaign.story import last_evening
from gmtool.storage.campaign_file import newest_session
from gmtool.storage.disk import write_file
from gmtool.storage.exporting.recap import Recap, recap, recap_markdown, story_recap
from gmtool.storage.file_identity import true_path


def _pdf(told: Recap) -> bytes:
    from gmtool.cli.pictures import start_qt
    from gmtool.ui.shell.files.recap_pdf import recap_pdf
    from gmtool.ui.widgets import theme

    start_qt()
    theme.load_font()
    return recap_pdf(told)


def run_recap(options: Namespace) -> list[str]:
    from gmtool.control.folders import data_folder

    path, session = options.file, newest_session(options.session, data_folder())
    if path and path.suffix.lower() not in (".md", ".pdf"):
        raise Refusal(f"A recap is Markdown or PDF, so the name {path.name} must end in .md or .pdf.")
    if path and true_path(path) == true_path(options.session):
        raise Refusal(f"{path.name} is this session's own file. Choose another name.")
    if not session.log.pages:
        raise Refusal("Nothing has happened yet, so there is nothing to recap.")
    evening = options.evening or last_evening(session)
    if not evening_span(session.log, evening):
        raise Refusal(f"The log has no evening {evening}. Its latest is {session.log[-1].evening}.")
    is_story = not (options.events or options.secrets)
    told = story_recap(session, evening) if is_story else recap(session, evening, not options.secrets)
    if not path:
        return recap_markdown(told).decode().splitlines()
    write_file(path, _pdf(told) if path.suffix.lower() == ".pdf" else recap_markdown(told))
    return [f"Wrote the recap of evening {evening} to {path}"]
