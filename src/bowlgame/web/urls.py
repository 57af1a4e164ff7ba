"""Every address, by name. Nothing else spells one, so the pages can live under any path."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlencode

PATHS = {
    "start": "/",
    "use": "/use",
    "games": "/games",
    "more": "/more",
    "new_match": "/new/{game}",
    "board": "/board",
    "match": "/matches/{id}",
    "scorer": "/matches/{id}/score",
    "rematch": "/matches/{id}/rematch",
    "fix": "/matches/{id}/fix",
    "leave": "/matches/{id}/leave",
    "void_match": "/matches/{id}/void",
    "throw_off": "/matches/{id}/throw-off",
    "chances": "/matches/{id}/chances",
    "advice": "/matches/{id}/advice",
    "house_games": "/house-games",
    "house_game": "/house-games/edit/{game}",
    "try_house_game": "/house-games/try/{game}",
    "upload_house_game": "/house-games/upload",
    "house_game_file": "/house-games/file",
    "tonight": "/evening",
    "evening": "/evening/{date}",
    "prices": "/evening/{date}/prices",
    "attendance": "/evening/{date}/attendance",
    "fines": "/evening/{date}/fines",
    "result": "/evening/{date}/result",
    "settle": "/evening/{date}/settle",
    "club": "/club",
    "cash": "/club/cash",
    "statement": "/club/person",
    "report": "/club/report",
    "report_workbook": "/club/report.xlsx",
    "lines": "/club/lines",
    "line": "/club/lines/{id}",
    "close_year": "/club/close",
    "rename": "/club/rename",
    "club_setup": "/club/setup",
    "begin_earlier": "/club/setup/begin",
    "forget_change": "/club/setup/forget",
    "seasons": "/league",
    "new_season": "/league/new",
    "season": "/league/{id}",
    "season_setup": "/league/{id}/setup",
    "season_rename": "/league/{id}/rename",
    "put_back": "/league/{id}/put-back",
    "week": "/league/{id}/week/{week}",
    "week_figures": "/league/{id}/week/{week}/figures",
    "week_date": "/league/{id}/week/{week}/date",
    "fixture_report": "/league/{id}/week/{week}/report",
    "team": "/league/{id}/team",
    "roster": "/league/{id}/roster",
    "paste_teams": "/league/{id}/paste",
    "pasted_teams": "/pasted-teams",
    "averages": "/league/{id}/averages",
    "season_end": "/league/{id}/final",
    "season_end_workbook": "/league/{id}/final.xlsx",
    "weekly_sheet": "/league/{id}/sheet",
    "weekly_workbook": "/league/{id}/sheet.xlsx",
    "season_tv": "/league/{id}/tv",
    "history": "/history",
    "players": "/players",
    "player": "/players/one",
    "game_note": "/players/note",
    "backups": "/backups",
    "backup": "/backups/{name}",
    "merge_backup": "/backups/{name}/merge",
    "export_book": "/export.sqlite",
    "export_json": "/export.json",
    "export_csv": "/export.csv",
    "export_xlsx": "/export.xlsx",
    "import": "/import",
    "preview_import": "/import/preview",
    "store_import": "/import/store",
    "imported": "/imports/{id}",
    "void_import": "/imports/{id}/void",
    "imported_game": "/games/{game}",
    "api_matches": "/api/matches",
    "api_match": "/api/matches/{id}",
    "api_entries": "/api/matches/{id}/entries",
    "api_events": "/api/matches/{id}/events",
    "icon": "/static/icon.svg",
    "assets": "/assets/{stamp}",
}
_PARAMETER = re.compile(r"\{\w+\}")


class Urls(NamedTuple):
    root: str = ""
    """The path under which the pages live, without a slash at its end."""

    def __call__(self, name: str, /, *parameters: object, **query: object) -> str:
        """`url("week", 1, 5)`, or `url("cash", year=2025)`. A None is left out of the query."""
        values = iter(parameters)
        path = _PARAMETER.sub(lambda _: quote(str(next(values)), safe=""), PATHS[name])
        given = {key: value for key, value in query.items() if value is not None}
        return f"{self.root}{path}?{urlencode(given)}" if given else self.root + path
