"""The one exception type that means "tell the user"."""


class Refusal(Exception):
    """Something cannot be done. The message is one line for the GM and names the rule or cause."""
