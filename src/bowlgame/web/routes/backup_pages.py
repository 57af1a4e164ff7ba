"""Backups and exports, and the way back to a backup."""

from starlette.requests import Request
from starlette.responses import Response

from bowlgame.app import backups
from bowlgame.limits import MOST_BACKUP_BYTES
from bowlgame.locale import Text
from bowlgame.values.clock import tonight
from bowlgame.web.bodies import Form, body_of, upload_of
from bowlgame.web.reader import plain_language
from bowlgame.web.render import done, download, page, saved
from bowlgame.web.routing import SCORER, VIEWER, get, post
from bowlgame.web.site import bound, change, read, read_long, site_of, url


async def backups_page(request: Request) -> Response:
    kept = backups.listed(site_of(request).runner.book.path)
    return page(request, "backups.html", kept=kept, backup=await read(request, backups.last_backup))


async def backup_page(request: Request) -> Response:
    plan = await read_long(request, backups.plan_restoring, request.path_params["name"])
    return page(request, "backup.html", **plan._asdict())


async def upload_backup(request: Request) -> Response:
    name = await read_long(
        request, backups.keep_uploaded, await upload_of(request, MOST_BACKUP_BYTES)
    )
    return done(request, "backup.arrived", url(request, "backup", name))


async def restore(request: Request) -> Response:
    await body_of(request, Form)
    site = site_of(request)
    await site.runner.write_long(bound(backups.restore_kept, request.path_params["name"]))
    await site.feeds.refresh()
    return done(request, "backup.restored", url(request, "start"))


async def merge(request: Request) -> Response:
    command = await body_of(request, backups.MergeKept, name=request.path_params["name"])
    outcome = await change(request, command)
    counts = Text("book.imported", **outcome.counts())
    return saved(request, [*outcome.doubts, *outcome.conflicts, counts], url(request, "start"))


async def note_backup(request: Request) -> Response:
    """The phone app says that the file was handed over."""
    await change(request, await body_of(request, backups.NoteBackup))
    return done(request, "web.saved")


async def download_book(request: Request) -> Response:
    return download(f"bowlgame-{tonight()}.sqlite", await read_long(request, backups.as_bytes))


async def download_json(request: Request) -> Response:
    return download("bowlgame.json", await read_long(request, backups.json_export))


async def download_csv(request: Request) -> Response:
    content = await read_long(request, backups.csv_export, plain_language(request))
    return download("bowlgame.csv", content)


async def download_xlsx(request: Request) -> Response:
    return download("bowlgame.xlsx", await read_long(request, backups.xlsx_export))


ROUTES = [
    get("backups", backups_page, SCORER),
    post("backups", upload_backup, SCORER),
    get("backup", backup_page, SCORER),
    post("backup", restore, SCORER),
    get("export_book", download_book, SCORER),
    post("export_book", note_backup, SCORER),
    post("merge_backup", merge, SCORER),
    get("export_json", download_json, SCORER),
    get("export_csv", download_csv, VIEWER),
    get("export_xlsx", download_xlsx, VIEWER),
]
