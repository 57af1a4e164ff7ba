"""A QR code for a page."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(maxsize=64)
def qr_svg(text: str, error: str | None = None) -> Markup:
    """A GiroCode has the `error` level "m", and no other."""
    import segno  # slow to load

    code = segno.make_qr(text, error=error, encoding="utf-8", boost_error=not error)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=4))
