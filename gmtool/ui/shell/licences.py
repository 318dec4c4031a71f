"""The licences of everything by other people that gmtool is made with."""

import json
import re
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
    "PyYAML",
    "RapidFuzz",
    "tomli-w",
)


def _crates(bill_of_materials: str) -> str:
    """A library that is written in Rust lists the crates that are compiled into it."""
    lines = []
    for crate in json.loads(bill_of_materials).get("components", ()):
        if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") != "excluded":
            authors = re.sub(" <.*?>", "", crate.get("author") or "its contributors")
            terms = " AND ".join(one.get("expression", "") for one in crate.get("licenses", ()))
            lines.append(f"  {crate['name']} {crate['version']}, copyright {authors}: {terms}")
    heading = "It contains these crates. Their licences are under “Parts of other libraries”.\n"
    return "\n".join([heading, *lines]) if lines else ""


def library_licence(name: str) -> str:
    library = metadata.distribution(name)
    files = [
        file
        for file in library.files or []
        if file.parts[0].endswith(".dist-info") and ("licenses" in file.parts or "LICENSE" in file.name)
    ]
    files.sort(key=lambda file: len(file.parts))
    texts = [file.read_text(encoding="utf-8") for file in files]
    texts += [
        _crates(file.read_text(encoding="utf-8")) for file in library.files or [] if "sboms" in file.parts
    ]
    return "\n\n".join(filter(None, texts))


def licences() -> dict[str, str]:
    """Each licence text by the name of what it covers, in alphabetical order."""
    texts = {name: library_licence(name) for name in LIBRARIES}
    for file in (resources.files("gmtool.resources") / "licenses").iterdir():
        texts[file.name.removesuffix(".txt")] = file.read_text(encoding="utf-8")
    return {name: texts[name] for name in sorted(texts, key=str.casefold)}
