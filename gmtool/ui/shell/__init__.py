"""The application and its window: menus, files, the command bar and help."""
