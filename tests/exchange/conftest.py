import pickle

import pytest

from referee.exchange.children import running


def answers_in_this_process(job, _seconds, _memory, items=(), tell=lambda *_progress: None):
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    yield from map(sent, sent(job)(map(sent, items), tell) or ())


@pytest.fixture(autouse=True)
def _jobs_without_children(request, monkeypatch):
    """Saves each import the start of a process. A test marked `children` gets real ones."""
    if not request.node.get_closest_marker("children"):
        monkeypatch.setattr(running, "answers_of", answers_in_this_process)


@pytest.fixture
def bring_in(kozel, club, tmp_path):
    """Runs `kozel import` on text or bytes."""

    def run(content, *options, into=club):
        path = tmp_path / "results"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return kozel("import", path, "--league", into.id, *options)

    return run


@pytest.fixture
def take_out(kozel, club, tmp_path):
    def run(kind, *options, of=club):
        path = tmp_path / f"export.{kind}"
        said = kozel("export", "--league", of.id, "--format", kind, "--output", path, *options)
        assert said.status == 0, said.err
        return path.read_bytes()

    return run
