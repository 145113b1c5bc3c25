import os
import pathlib

import pytest


@pytest.fixture
def motley():
    return str(pathlib.Path(os.environ["MOTLEY"]).resolve())
