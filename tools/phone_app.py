"""Builds the phone app: a folder of static files for any HTTPS host. It needs Node.js with npm."""

import argparse
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
SHELL, PACKAGE, DOWNLOADS = ROOT / "phone", ROOT / "src/bowlgame", ROOT / ".venv/phone-downloads"
PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
"""The second is for MarkupSafe, which works without its part in C."""
PORT = 8301
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def files_in(folder: Path) -> dict[str, bytes]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def run(program: str, *arguments: object) -> None:
    found = shutil.which(program) or sys.exit(f"{program} is missing: install Node.js with npm")
    subprocess.run([found, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def fetch_pyodide(work: Path) -> Path:
    archive = DOWNLOADS / f"pyodide-{PYODIDE}.tgz"
    if not archive.exists():
        run("npm", "pack", f"pyodide@{PYODIDE}", "--silent", "--pack-destination", DOWNLOADS)
    if digest(archive.read_bytes()) != PYODIDE_SHA256:
        archive.unlink()
        sys.exit(f"{archive.name} is not the file that is pinned")
    with tarfile.open(archive) as packed:
        packed.extractall(work, filter="data")
    return work / "package"


def fetch_wheels() -> list[Path]:
    """pip checks them against the hashes, also those that it has already."""
    pins = SHELL / "requirements.txt"
    folder = DOWNLOADS / digest(pins.read_bytes())[:12]
    platforms = (f"--platform={platform}" for platform in PLATFORMS)
    flags = [
        "--quiet",
        "--no-deps",
        "--require-hashes",
        "--only-binary=:all:",
        "--python-version=3.14",
    ]
    is_there = len(list(folder.glob("*.whl"))) == pins.read_text().count("--hash")
    source = ["--no-index", f"--find-links={folder}"] if is_there else []
    run(
        sys.executable,
        "-m",
        "pip",
        "download",
        *flags,
        *platforms,
        *source,
        "-r",
        pins,
        "-d",
        folder,
    )
    return sorted(folder.glob("*.whl"))


def catalogues() -> dict[str, dict[str, dict[str, str]]]:
    return {
        file.stem: json.loads(file.read_bytes()) for file in sorted(PACKAGE.glob("locale/*.json"))
    }


def gather_python(wheels: list[Path], site: Path) -> None:
    locales = "|".join(["root", *catalogues()])
    other_locales = rf"^babel/locale-data/(?!({locales})[_.])"
    unused = re.compile(
        rf"\.dist-info/|linux-gnu|\.(pyi|c)$|/(messages|_backends)/|{other_locales}"
    )
    for wheel in wheels:
        with ZipFile(wheel) as packed:
            packed.extractall(site, [name for name in packed.namelist() if not unused.search(name)])
    skipped = shutil.ignore_patterns("__pycache__", "cli", "static")
    shutil.copytree(PACKAGE, site / "bowlgame", ignore=skipped)


def pack(files: dict[str, bytes]) -> bytes:
    """As worker.js unpacks it, which is much quicker than a ZIP file."""
    index = json.dumps([[name, len(content)] for name, content in files.items()]).encode()
    return gzip.compress(b"".join([len(index).to_bytes(4), index, *files.values()]), mtime=0)


def licences(wheels: list[Path]) -> bytes:
    parts = [(SHELL / "licences.txt").read_bytes()]
    for wheel in wheels:
        with ZipFile(wheel) as packed:
            for name in filter(re.compile("LICEN[CS]E|COPYING|NOTICE").search, packed.namelist()):
                parts.append(f"{'=' * 79}\n{name}\n\n".encode() + packed.read(name))
    return b"\n".join(parts)


def compile_python() -> dict[str, bytes]:
    """Pyodide's files, `python.pack` and `licences.txt`."""
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        work, wheels = Path(folder), fetch_wheels()
        pyodide = fetch_pyodide(work)
        gather_python(wheels, work / "site")
        shutil.copy(pyodide / "python_stdlib.zip", work)
        run("node", SHELL / "compile.mjs", pyodide, work)
        runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
        return {name: (pyodide / name).read_bytes() for name in runtime} | {
            "stdlib.pack": gzip.compress((work / "compiled_stdlib.zip").read_bytes(), mtime=0),
            "python.pack": pack(files_in(work / "site")),
            "licences.txt": licences(wheels),
        }


def app_files(python: dict[str, bytes]) -> dict[str, bytes]:
    """By their paths. A file that can change is in a folder that is named after its content."""
    runtime, shell = dict(python), files_in(SHELL)
    assets = files_in(PACKAGE / "web/static") | {"python.pack": runtime.pop("python.pack")}
    assets |= {
        name: shell[name] for name in shell if name.endswith((".js", ".css")) and name != "sw.js"
    }
    files = {name: shell[name] for name in shell if name.endswith((".png", ".webmanifest"))}
    files |= {"static/icon.svg": assets["icon.svg"], "licences.txt": runtime.pop("licences.txt")}
    pyodide = f"pyodide-{digest(b''.join(runtime.values()))[:8]}"
    version = digest(b"".join([pyodide.encode(), *assets.values(), *shell.values()]))[:12]
    texts = {lang: own.get("phone", {}) for lang, own in catalogues().items()}
    assets["build.js"] = constants("export const", VERSION=version, PYODIDE=pyodide, TEXTS=texts)
    files["index.html"] = shell["index.html"].replace(b"$VERSION", version.encode())
    files |= {f"assets/{version}/{name}": content for name, content in assets.items()}
    files |= {f"{pyodide}/{name}": content for name, content in runtime.items()}
    listed = [
        [
            name,
            len(content),
            TYPES.get(Path(name).suffix, "application/octet-stream"),
            digest(content),
        ]
        for name, content in files.items()
    ]
    return files | {"sw.js": constants("const", VERSION=version, FILES=listed) + shell["sw.js"]}


def constants(keyword: str, **values: object) -> bytes:
    return "".join(f"{keyword} {name} = {json.dumps(v)};\n" for name, v in values.items()).encode()


def write(files: dict[str, bytes], folder: Path) -> None:
    """Only an earlier build is replaced."""
    if folder.exists() and any(folder.iterdir()):
        own = {name.split("/")[0] for name in files}
        for path in folder.iterdir():
            if path.name not in own and not path.name.startswith("pyodide-"):
                sys.exit(f"{folder} holds other files, such as {path.name}. Name an empty folder")
        shutil.rmtree(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def try_out(folder: Path) -> None:
    """The port stays the same, as a browser keeps the book under its address."""
    SimpleHTTPRequestHandler.extensions_map |= TYPES
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", PORT), handler)
    except OSError as error:
        sys.exit(f"Port {PORT}: {error.strerror}")
    with server, suppress(KeyboardInterrupt):
        print(f"The app is at http://localhost:{PORT}/. Ctrl-C ends this.", flush=True)
        webbrowser.open(f"http://localhost:{PORT}/")
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser("phone-app", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build/phone-app")
    parser.add_argument("--open", action="store_true", help="try it in this machine's browser")
    arguments = parser.parse_args()
    try:
        write(files := app_files(compile_python()), arguments.folder)
    except subprocess.CalledProcessError:
        sys.exit("The app was not built.")
    size = sum(len(gzip.compress(content, 6)) for content in files.values())
    print(f"{arguments.folder}: {len(files)} files, {size / 1e6:.1f} MB compressed")
    if arguments.open:
        try_out(arguments.folder)


if __name__ == "__main__":
    main()
