from click.testing import CliRunner

from tools import build_roms


def test_the_built_files_match_their_sources():
    result = CliRunner().invoke(build_roms.main, ["--check"])
    assert (result.exit_code, result.output) == (0, "")


def test_check_names_a_stale_file_and_leaves_it(tmp_path, monkeypatch):
    stale = tmp_path / "kernal.bin"
    stale.write_bytes(b"old")
    monkeypatch.setattr(build_roms, "ROOT", tmp_path)
    monkeypatch.setattr(build_roms, "built_files", lambda: [(stale, b"new")])
    result = CliRunner().invoke(build_roms.main, ["--check"])
    assert (result.exit_code, result.output, stale.read_bytes()) == (1, "out of date: kernal.bin\n", b"old")
