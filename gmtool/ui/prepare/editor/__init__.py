"""The editor of Markdown notes."""
