"""Files that are no tables. Read as one, their keys would become players, and numbers games."""

import re

from bowlgame.bowlexception import BowlFileError
from bowlgame.locale import Text

_JSON = re.compile(r"""\s*[\[{].*?["'][^"'\n]*["']\s*:""", re.DOTALL)
_MARKUP = re.compile(r"\s*<[?!a-zA-Z]")
_YAML_KEY = re.compile(r"(\s*(?:- +)?)[a-z_][\w-]*:(?: |$)")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\ud800-\uf8ff\ufffd]")
_CHARACTERS_LOOKED_AT = 4000


def refuse_other_formats(path: str, start: str) -> None:
    start = "\n".join(start[:_CHARACTERS_LOOKED_AT].splitlines())
    if len(_CONTROLS.findall(start)) > 3 + len(start) // 30:
        raise BowlFileError(Text("files.binary"))
    if name := _structured_format(path, start):
        raise BowlFileError(Text("files.structured", format=name))


def _structured_format(path: str, start: str) -> str | None:
    """Lists of shots in brackets, and `Name: shots`, are still games."""
    if _JSON.match(start):
        return "JSON"
    if _MARKUP.match(start):
        return "HTML" if re.search("<(html|table|!doctype)", start, re.IGNORECASE) else "XML"
    indents = [found[1] for line in start.splitlines() if (found := _YAML_KEY.match(line))]
    is_nested = len(set(indents)) > 1 or (bool(indents) and start.startswith(("---\n", "%YAML")))
    return "YAML" if is_nested or path.lower().endswith((".yaml", ".yml")) else None
