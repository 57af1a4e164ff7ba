"""What `Forked` loads only once."""

import pytest  # noqa: F401 - each child runs the main script's imports again
import uvicorn

import bowlgame.app.threaded_runner
import bowlgame.cli.commands.play
import bowlgame.cli.commands.serve
import bowlgame.web.app  # noqa: F401
import tests.forked  # noqa: F401
from bowlgame.locale import LANGUAGES
from bowlgame.locale.region import page_tag
from bowlgame.web.render import _templates
from bowlgame.web.urls import Urls

uvicorn.Config(lambda scope, receive, send: None, ws="none", log_config=None).load()
for templates in (_templates(page_tag(lang, lang), Urls()) for lang in LANGUAGES):
    for name in templates.list_templates():
        templates.get_template(name)
