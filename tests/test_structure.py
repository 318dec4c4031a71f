import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import gmtool

SOURCE = Path(gmtool.__file__).parent


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(SOURCE).as_posix())
    assert len(homes) > 100
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield from (node.module, f"{node.module}.{alias.name}")


def test_no_files_import_each_other_in_a_circle():
    files = {
        ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts): file for file in SOURCE.rglob("*.py")
    }
    files = {name.removesuffix(".__init__"): file for name, file in files.items()}
    graph = {name: (set(imports_of(file)) & files.keys()) - {name} for name, file in files.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(files)


def test_a_procedure_has_one_home():
    texts = {
        file.relative_to(SOURCE).as_posix(): file.read_text(encoding="utf-8") for file in SOURCE.rglob("*.py")
    }
    assert len([name for name, text in texts.items() if "warfare" in text.lower()]) <= 4
    asking = [name for name, text in texts.items() if re.search(r"\.procedure (==|!=|in) ", text)]
    assert all(name.startswith("rules/procedures/") for name in asking)


def test_nothing_plays_tricks_on_the_interpreter_and_one_file_starts_threads():
    sources = {file.relative_to(SOURCE).as_posix(): file.read_text("utf-8") for file in SOURCE.rglob("*.py")}
    assert not [name for name, text in sources.items() if re.search(r"import (gc|builtins)\b", text)]
    threads = [name for name, text in sources.items() if re.search(r"Thread(Pool\w*)?[(,]", text)]
    # The second starts its one thread within a worker process.
    assert sorted(threads) == ["control/background.py", "control/workers.py"]
