"""No operation needs the temporary folder, which on a server may be full or gone."""

import tempfile

import pytest


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("graph inspect 'digraph { wake -> wash }'", "wake  wash"),
        ("graph inspect 'digraph { a -> ; }'", "syntax error near ';'"),
        ("automata export a*b --to svg", "</svg>"),
        ("run 'class C { main { write(6 * 7); } }'", "42"),
    ],
)
def test_without_a_temporary_folder(shell, tmp_path, monkeypatch, line, shown):
    # Python remembers the folder that it first found, and does not look again.
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
        assert shown in shell(line).output
