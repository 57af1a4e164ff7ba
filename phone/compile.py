"""Under Pyodide: turns the templates, the packages and the standard library into bytecode."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

SITE = Path("/build/site")
UNUSED = (
    *("_pyrepl/", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/", "http/server"),
    *("bdb", "doctest", "ftplib", "imaplib", "mailbox", "modulefinder", "optparse", "pdb"),
    *(
        "pickletools",
        "plistlib",
        "pstats",
        "pydoc",
        "smtplib",
        "turtle",
        "argparse",
        "logging/config",
        "logging/handlers",
        "socketserver",
        "http/cookiejar",
        "urllib/request",
        "urllib/robot",
        "html/parser",
        "xml/dom/",
        "xml/sax/",
        "_pydatetime",
        "_pyio",
        "trace.",
        "configparser",
        "tarfile",
    ),
)


def bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings, but for Pyodide's own, which it reads."""
    level = 0 if "pyodide/" in name else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_templates() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SITE))
    from bowlgame.web.render import compile_templates

    compile_templates()


def compile_site() -> None:
    # anyio imports its parts lazily only if it can read its own source.
    for source in set(SITE.rglob("*.py")) - set(SITE.glob("anyio/**/__init__.py")):
        compiled = bytecode(source.read_bytes(), str(source.relative_to(SITE)))
        source.with_suffix(".pyc").write_bytes(compiled)
        source.unlink()


def compile_standard_library() -> None:
    with (
        ZipFile("/build/python_stdlib.zip") as sources,
        ZipFile("/build/compiled_stdlib.zip", "w") as compiled,
    ):
        for entry in sources.infolist():
            content, name = sources.read(entry), entry.filename
            if name.endswith(".py"):
                content, entry.filename = bytecode(content, name), f"{name}c"
            if not name.startswith(UNUSED):
                compiled.writestr(entry, content, ZIP_STORED)


compile_templates()
compile_site()
compile_standard_library()
