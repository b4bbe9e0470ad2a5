import gzip
import json

import pytest
from click.testing import CliRunner

from tools.cpu_vectors import main

REGISTERS = {"s": 255, "a": 0, "y": 0, "p": 0x20, "ram": [[0x200, 0xE8], [0x201, 0]]}
INX = {
    "op": 0xE8,
    "initial": {"pc": 0x200, "x": 1, **REGISTERS},
    "final": {"pc": 0x201, "x": 2, **REGISTERS},
    "cycles": [[0x200, 0xE8, "read"], [0x201, 0, "read"]],
}


def check(tmp_path, data):
    (tmp_path / "cases").write_bytes(data)
    return CliRunner().invoke(main, [str(tmp_path / "cases")])


def test_a_right_case_passes(tmp_path):
    result = check(tmp_path, gzip.compress(json.dumps(INX).encode()))
    assert (result.exit_code, result.output) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    "change", [{"final": INX["final"] | {"x": 3}}, {"cycles": [[0x200, 0xE8, "read"], [0x200, 0xE8, "read"]]}]
)
def test_a_wrong_register_or_access_fails(tmp_path, change):
    result = check(tmp_path, f"{json.dumps(INX)}\n{json.dumps(INX | change)}".encode())
    assert result.exit_code == 1
    assert result.output.startswith("cases, case 2, opcode $E8")
    assert result.output.endswith("1 passed, 1 failed\n")


def test_another_kind_of_file_is_refused(tmp_path):
    assert check(tmp_path, b"[1, 2]").exit_code == 2
