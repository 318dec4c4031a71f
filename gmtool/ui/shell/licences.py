"""The licences of everything by other people that gmtool is made with."""

from importlib import metadata, resources

# These carry their own licence files, so the text shown always fits the version installed.
LIBRARIES = (
    "chardet",
    "colorama",
    "msgspec",
    "NumPy",
    "Pillow",
    "pyqtgraph",
    "python-calamine",
    "RapidFuzz",
    "tomli-w",
)


def library_licence(name: str) -> str:
    library = metadata.distribution(name)
    files = [
        file
        for file in library.files or []
        if file.parts[0].endswith(".dist-info") and ("licenses" in file.parts or "LICENSE" in file.name)
    ]
    files.sort(key=lambda file: len(file.parts))
    return "\n\n".join(file.read_text(encoding="utf-8") for file in files)


def licences() -> dict[str, str]:
    """Each licence text by the name of what it covers, in alphabetical order."""
    texts = {name: library_licence(name) for name in LIBRARIES}
    for file in (resources.files("gmtool.resources") / "licenses").iterdir():
        texts[file.name.removesuffix(".txt")] = file.read_text(encoding="utf-8")
    return {name: texts[name] for name in sorted(texts, key=str.casefold)}
