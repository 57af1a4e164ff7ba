"""Choosing a game: by its name or by a club's house-rule file, with options on top."""

import os
import re
from collections.abc import Mapping

from bowlgame.bowlexception import BowlBadOption, BowlError, BowlUnknownGame
from bowlgame.limits import (
    MOST_DESCRIPTION_LENGTH,
    MOST_DOTS_IN_A_RULE_LINE,
    MOST_NAME_LENGTH,
    MOST_RULE_FILE_BYTES,
)
from bowlgame.locale import Text, os_cause
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import Variant
from bowlgame.text import decode, printable, tidy
from bowlgame.values.numbers import shown

HouseRules = str | os.PathLike[str] | Mapping[str, object]
"""A house-rule file, or what one would hold."""

_KEY_PART = re.compile(r"""\.\s*[\w"'-]""")


def choose_game(
    game: str | None, rules: HouseRules | None, options: Mapping[str, object]
) -> Variant:
    if rules is None:
        return (TENPIN if game is None else find_game(game)).with_options(options)
    variant = read_house_rules(rules)
    if game is not None and find_game(game).id != variant.id:
        raise BowlBadOption(Text("errors.rules-other-game", base=variant.id, game=game))
    return variant.with_options(options)


def find_game(name: object) -> Variant:
    """Ten-pin is found without the catalogue, as defining all rules is a third of a start."""
    if isinstance(name, str) and name == TENPIN.id:
        return TENPIN
    from bowlgame.rules.catalogue import look_up

    return look_up(name)


def require_solo(variant: Variant) -> Variant:
    if variant.rules.is_table:
        raise BowlUnknownGame(Text("errors.table-game", game=variant.id))
    return variant


def with_house_name(variant: Variant, name: object, text: object = "") -> Variant:
    if not isinstance(name, str) or len(name) > MOST_NAME_LENGTH:
        raise BowlBadOption(Text("errors.rules-name", most=MOST_NAME_LENGTH))
    if not isinstance(text, str) or len(text) > MOST_DESCRIPTION_LENGTH:
        raise BowlBadOption(Text("errors.rules-description", most=MOST_DESCRIPTION_LENGTH))
    return variant._replace(house_name=printable(tidy(name)), house_text=printable(tidy(text)))


def house_rule_file(variant: Variant) -> str:
    import json  # whose strings, numbers and lists are TOML's too

    head = {"name": variant.house_name, "description": variant.house_text, "game": variant.id}
    blocks = (
        "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items()
        )
        for table in (head, variant.options)
    )
    return "\n[options]\n".join(blocks)


def read_house_rules(rules: HouseRules) -> Variant:
    if isinstance(rules, Mapping):
        return _house_game(rules)
    try:
        return _house_game(read_toml(rules))
    except BowlError as error:
        raise error._in_file(rules) from None


def _house_game(rules: Mapping[str, object]) -> Variant:
    table = {shown(key).lower(): value for key, value in rules.items()}
    name, options = table.pop("name", ""), table.pop("options", {})
    text = table.pop("description", "")
    if "family" in table and "game" not in table:
        table["game"] = table.pop("family")
    if "game" not in table or not isinstance(options, Mapping):
        raise BowlBadOption(Text("errors.rules-shape"))
    variant, options = find_game(table.pop("game")), {shown(k): v for k, v in options.items()}
    if twice := table.keys() & options.keys():
        raise BowlBadOption(Text("errors.rules-twice", name=min(twice)))
    return with_house_name(variant.with_options(table | options), name, text)


def read_toml(path: str | os.PathLike[str], most: int = MOST_RULE_FILE_BYTES) -> dict[str, object]:
    from pathlib import Path

    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError, TypeError) as error:
        raise BowlBadOption(os_cause(error)) from None
    return parse_toml(data, most)


def parse_toml(data: bytes, most: int = MOST_RULE_FILE_BYTES) -> dict[str, object]:
    import tomllib

    if len(data) > most:
        raise BowlBadOption(Text("errors.rules-large", most=most))
    lines = decode(data).splitlines()
    for number, line in enumerate(lines, 1):
        # The parser's memory grows with the square of a key's parts.
        if len(_KEY_PART.findall(line)) > MOST_DOTS_IN_A_RULE_LINE:
            raise BowlBadOption(
                Text("errors.rules-dots", line=number, most=MOST_DOTS_IN_A_RULE_LINE)
            )
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        detail = str(error) if isinstance(error, tomllib.TOMLDecodeError) else shown(error)
        raise BowlBadOption(Text("errors.rules-toml", detail=detail)) from None
