import ast
from collections import defaultdict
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
