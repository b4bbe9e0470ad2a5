import pytest

from tests.emu.programs import started

FREQUENCY_HIGH, WIDTH_HIGH, CONTROL, ATTACK_DECAY, SUSTAIN_RELEASE = 0xD40F, 0xD411, 0xD412, 0xD413, 0xD414
OSCILLATOR, ENVELOPE = 0xD41B, 0xD41C


@pytest.fixture
def c64():
    return started("sei; idle: jmp idle")


def samples(c64, control, count=300):
    """Voice 3's output against the cycles since it started, at one step of 256 to 16 cycles."""
    c64.memory[FREQUENCY_HIGH], c64.memory[CONTROL] = 0x10, 0x08
    c64.memory[CONTROL] = control
    start = c64.cycles
    for _ in range(count):
        c64.run(29)
        yield (c64.cycles - start) // 16, c64.memory[OSCILLATOR]


def test_sawtooth(c64):
    assert all(value == step % 256 for step, value in samples(c64, 0x20))


def test_triangle(c64):
    assert all(value // 2 == min(step % 256, 255 - step % 256) for step, value in samples(c64, 0x10))


def test_pulse(c64):
    c64.memory[WIDTH_HIGH] = 4
    assert all(value == (255 if step % 256 >= 64 else 0) for step, value in samples(c64, 0x40))


def test_noise_is_varied_and_does_not_depend_on_being_watched(c64):
    start = c64.snapshot()
    values = [value for _, value in samples(c64, 0x80, 3000)]
    end = c64.cycles
    c64.restore(start)
    next(samples(c64, 0x80))
    c64.run(end - c64.cycles)
    assert c64.memory[OSCILLATOR] == values[-1]
    assert len(set(values)) > 100


def test_the_envelope_rises_holds_and_falls(c64):
    c64.memory[ATTACK_DECAY], c64.memory[SUSTAIN_RELEASE] = 0x90, 0x80  # a quarter of a second to rise
    c64.memory[CONTROL] = 1
    c64.run(c64.clock_hz // 8)
    assert 124 <= c64.memory[ENVELOPE] <= 128
    c64.run(c64.clock_hz)
    assert c64.memory[ENVELOPE] == 0x88
    c64.memory[CONTROL] = 0
    c64.run(c64.clock_hz // 10)
    assert c64.memory[ENVELOPE] == 0


def test_paddles_and_write_only_registers(c64):
    c64.memory[0xD400] = 0x42
    assert c64.memory[0xD418:0xD41B] == b"\x42\xff\xff"
    c64.run(20_000)
    assert c64.memory[0xD418] == 0


def test_every_write_is_logged_with_its_cycle():
    c64 = started("lda #0f; sta d418; sta d420; done: jmp done")
    c64.sid_log.drain()
    start = c64.cycles
    c64.run(20)
    assert c64.sid_log.drain() == [(start + 5, 0x18, 15), (start + 9, 0, 15)]
    assert c64.sid_log.drain() == []


def test_the_log_keeps_only_the_newest_writes():
    c64 = started("sei; top: sta d400; jmp top")
    c64.run(1_000_000)
    log = c64.sid_log
    assert len(log) == log.CAPACITY < log.dropped
    writes = log.drain()
    assert len(writes) == log.CAPACITY
    assert writes == sorted(writes)
    assert writes[-1][0] > c64.cycles - 60
