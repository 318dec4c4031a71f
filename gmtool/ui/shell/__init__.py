"""The application and its window: menus, files, the command bar and help."""

# The rules and the storage come before Qt, because PySide reads the source of every module that follows it.
import gmtool.storage.campaign_file  # noqa: F401
