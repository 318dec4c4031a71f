"""A campaign's notes as a folder of Markdown files, on their way in and out."""
