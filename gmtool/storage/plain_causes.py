"""msgspec's complaints about a file, in the words of someone who edits it."""


def plain_cause(cause: str) -> str:
    for jargon, words in {
        "Object contains unknown field": "unknown key",
        "Object missing required field": "missing key",
        "Invalid enum value": "unknown choice",
        "Expected": "expected",
        " | null": "",
        "`int`": "a whole number",
        "`float`": "a fraction",
        "`str`": "text",
        "`bool`": "true or false",
        "`array`": "a list",
        "`object`": "a table",
        "`": '"',
    }.items():
        cause = cause.replace(jargon, words)
    return cause
