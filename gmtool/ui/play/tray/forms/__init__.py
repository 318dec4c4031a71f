"""One form for each procedure. A form only turns its controls into a command."""
