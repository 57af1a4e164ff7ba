"""From Python 3.14 on, which the phone app runs, annotations are evaluated only when asked for."""

import ast
from pathlib import Path

import bowlgame


def test_no_field_hides_the_type_of_a_field():
    hidden = []
    for path in Path(bowlgame.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for kind in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
            fields = [node for node in kind.body if isinstance(node, ast.AnnAssign)]
            names = {field.target.id for field in fields}
            types = (node for field in fields for node in ast.walk(field.annotation))
            hidden += [(kind.name, each.id) for each in types if getattr(each, "id", None) in names]
    assert hidden == []
