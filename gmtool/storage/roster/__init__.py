"""The party as a spreadsheet, in and out."""

from gmtool.storage.roster.reading import Problem, RosterImport, paste_roster, read_roster
from gmtool.storage.roster.writing import roster_csv, template_csv

__all__ = ["Problem", "RosterImport", "paste_roster", "read_roster", "roster_csv", "template_csv"]
