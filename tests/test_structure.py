"""Rules about the source that neither the linter nor the import contracts can hold."""

import ast
import subprocess
import sys
from pathlib import Path

import spoof_table

SOURCE = Path(spoof_table.__file__).parent
TREES = {
    file.relative_to(SOURCE): ast.parse(file.read_text(encoding="utf-8"))
    for file in SOURCE.rglob("*.py")
}


def test_every_public_class_says_what_it_is():
    silent = [
        f"{file}: {node.name}"
        for file, tree in TREES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.name[0] != "_" and not ast.get_docstring(node)
    ]
    assert not silent


def test_the_pages_process_loads_neither_opencv_nor_pygame():
    loads = "import sys, spoof_table.web.server.serving; print(*{'cv2', 'pygame'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", loads], text=True).split() == []
