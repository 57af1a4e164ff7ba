import zipfile
from collections import defaultdict


def totals(outcome):
    found = defaultdict(list)
    for row in outcome.lines:
        if not row["message"]:
            found[row["player"]].append(row["total"])
    return dict(found)


def ods(path, rows):
    names = "xmlns:office='urn:oasis:names:tc:opendocument:xmlns:office:1.0' xmlns:table='t'"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f"<table:table table:name='S'>{rows}</table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path
