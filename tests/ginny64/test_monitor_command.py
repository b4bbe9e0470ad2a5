import io
import sys

import pytest

from tests.emu.programs import machine_code


@pytest.fixture
def monitor(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.prg").write_bytes(machine_code("ldx #7; inx; rts").prg)
    (tmp_path / "p.labels").write_text("al C:c003 .done\n")

    def run(commands, *arguments, encoding="utf-8", terminal=False):
        stdin = io.TextIOWrapper(io.BytesIO(commands.encode(encoding)))
        stdin.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdin", stdin)
        return cli("monitor", "--roms", "built-in", *arguments)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_piped_commands(monitor, encoding):
    commands = "BREAK done\r\n\r\ngo\r\nprint x\r\nquit\r\nnot read"
    status, out, err = monitor(commands, "p.prg", "--labels", "p.labels", encoding=encoding)
    assert (status, err) == (0, "")
    assert out.endswith("$08  +8  %00001000\n")


def test_a_faulty_piped_line_is_named_and_the_rest_carried_out(monitor):
    status, out, err = monitor("p 1\nm nowhere\np 2\n")
    assert (status, err) == (2, "ginny64: line 2: 'nowhere' is not a label or a number\n")
    assert "$02" in out


def test_at_a_terminal_there_is_a_prompt_and_faults_are_forgiven(monitor):
    status, out, err = monitor("m nowhere\nz\n\n", "p.prg", terminal=True)
    assert status == 0
    assert "not a label" in err
    assert out.endswith("(C:$c003) \n")
