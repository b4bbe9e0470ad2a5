"""The runners, on small stand-ins for each suite: one program that passes and one that fails."""

import pytest
from click.testing import CliRunner

from tests.emu.programs import machine_code
from tools.conformance import main

DECIMAL_TEST = """
chk_a = 0       ; the runner switches this on
halt macro
        db $db
     endm
        org 0
N1      ds 1
N2      ds 1
ERROR   ds 1
        org $200
TEST    ldx #1
        stx ERROR
        if chk_a != 1
          bne DONE
        endif
        sed
        clc
        lda #$19
        adc #1
        cmp #{total}
        bne DONE
        dec ERROR
DONE    halt
"""


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    return result.exit_code, result.output.splitlines()


@pytest.mark.parametrize(("total", "status"), [("$20", 0), ("$1a", 1)])
def test_decimal(tmp_path, total, status):
    (tmp_path / "6502_decimal_test.a65").write_text(DECIMAL_TEST.format(total=total))
    assert run("dormann", tmp_path)[0] == status


@pytest.mark.parametrize(
    ("branch", "lines"),
    [("beq", ["1 passed, 0 failed"]), ("bne", ["functional: trapped at $0402", "0 passed, 1 failed"])],
)
def test_functional(tmp_path, branch, lines):
    code = machine_code(f"lda #1; trap: {branch} trap; done: jmp done", 0x400).data
    (tmp_path / "6502_functional_test.bin").write_bytes((bytes(0x400) + code).ljust(0x10000, b"\0"))
    (tmp_path / "6502_functional_test.lst").write_text("0404 : 4c0404  > jmp * ;test passed, no errors\n")
    assert run("dormann", tmp_path)[1] == lines


def test_lorenz(tmp_path):
    for name, source in ("good", "jmp e16f"), ("bad", "lda #58; jsr ffd2; wait: jsr ffe4; beq wait"):
        (tmp_path / name).write_bytes(b"\x01\x08\x4c\x9e2055" + machine_code(source, 2055).data)
    status, (failure, total) = run("lorenz", tmp_path)
    assert (status, failure[:4], failure[-1], total) == (1, "bad:", "X", "1 passed, 1 failed")
    assert run("lorenz", tmp_path, "--only", "g*") == (0, ["1 passed, 0 failed"])


def test_the_constant_of_ane_can_be_chosen(tmp_path):
    source = "lda #0; ldx #ff; ane #ff; cmp #ee; bne wait; jmp e16f; wait: jsr ffe4; jmp wait"
    (tmp_path / "trap").write_bytes(b"\x01\x08\x4c\x9e2055" + machine_code(source, 2055).data)
    assert (run("lorenz", tmp_path)[0], run("lorenz", tmp_path, "--ane", "ee")[0]) == (1, 0)


def test_an_empty_folder_is_not_a_pass(tmp_path):
    assert run("lorenz", tmp_path)[0] == 2
