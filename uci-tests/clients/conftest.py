import os
import pathlib
import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser import Person, Server


@pytest.fixture(scope="session")
def motley():
    return str(pathlib.Path(os.environ["MOTLEY"]).resolve())


@pytest.fixture(scope="module")
def server(motley, tmp_path_factory):
    with Server(motley, tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))


@pytest.fixture
def person(chromium, server):
    """Any error in the console fails the test, unless the test takes it off the list."""
    with chromium.new_context(viewport={"width": 1400, "height": 850}, reduced_motion="reduce") as context:
        person = Person(context.new_page(), server)
        person.errors = []
        person.page.on("console", lambda message: message.type == "error" and person.errors.append(message.text))
        person.page.on("pageerror", lambda error: person.errors.append(str(error)))
        person.page.on("dialog", lambda dialog: dialog.accept())
        yield person
        assert person.errors == []
