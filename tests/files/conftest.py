import pytest

from svmviz.cli.fit import run


@pytest.fixture
def fit(tmp_path, capsys):
    def call(table, *options):
        (tmp_path / "table.csv").write_text(table, encoding="utf-8")
        return run([str(tmp_path / "table.csv"), *options]), *capsys.readouterr()

    return call
