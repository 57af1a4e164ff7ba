# Sourced by ./run and ./check, with $root set: `prepare run` or `prepare check`.

# Compares the stamp of tools/bootstrap.py without starting Python, which would slow every run.
is_installed() {
    [ -x "$root/.venv/bin/python" ] &&
        {
            printf '%s\n' "$root"
            cat "$root/pyproject.toml" && echo
            cat "$root/constraints.txt" && echo
            printf '%s' "$1"
        } | cmp -s - "$root/.venv/installed"
}

prepare() {
    if is_installed "$1" || is_installed check; then return; fi
    for python in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -P "$root/tools/bootstrap.py" "$1"
            return
        fi
    done
    echo "bowlgame needs Python 3.11 or newer" >&2
    return 1
}
