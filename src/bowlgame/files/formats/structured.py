"""Texts that are no tables. Read as one, their keys would become players, and numbers games."""

import re

_JSON = re.compile(r"""\s*[\[{].*?["'][^"'\n]*["']\s*:""", re.DOTALL)
_MARKUP = re.compile(r"\s*<[?!a-zA-Z]")
_YAML_KEY = re.compile(r"(\s*(?:- +)?)[a-z_][\w-]*:(?: |$)")
_CHARACTERS_LOOKED_AT = 4000


def structured_format(path: str, lines: list[str]) -> str | None:
    """By the first lines. Lists of shots in brackets, and `Name: shots`, are still games."""
    start = "\n".join(line[:_CHARACTERS_LOOKED_AT] for line in lines)[:_CHARACTERS_LOOKED_AT]
    if _JSON.match(start):
        return "JSON"
    if _MARKUP.match(start):
        return "HTML" if re.search("<(html|table|!doctype)", start, re.IGNORECASE) else "XML"
    indents = [found[1] for line in start.splitlines() if (found := _YAML_KEY.match(line))]
    is_nested = len(set(indents)) > 1 or (bool(indents) and start.startswith(("---\n", "%YAML")))
    return "YAML" if is_nested or path.lower().endswith((".yaml", ".yml")) else None
