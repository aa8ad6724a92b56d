import json
from dataclasses import dataclass

import pytest

from referee import cli


@dataclass
class Said:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert self.status != 0
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def kozel(capsys):
    return lambda *arguments: Said(cli.run([*map(str, arguments)]), *capsys.readouterr())
