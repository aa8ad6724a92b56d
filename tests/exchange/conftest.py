import pytest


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
