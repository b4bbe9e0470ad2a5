"""A person at a window, who has only the host's events to work with."""

import os

import pygame

_NAMED_KEYS = {
    "enter": pygame.K_RETURN,
    "escape": pygame.K_ESCAPE,
    "backspace": pygame.K_BACKSPACE,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "shift": pygame.K_LSHIFT,
    "ctrl": pygame.K_LCTRL,
    "page-down": pygame.K_PAGEDOWN,
    **{f"f{number}": getattr(pygame, f"K_F{number}") for number in range(1, 13)},
}


def use_any_display(monkeypatch):
    if not os.environ.get("DISPLAY"):
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def post(kind, **attributes):
    pygame.event.post(pygame.Event(kind, **attributes))


def key_event(kind, name, text=None, mod=0):
    """`name` is the key, and `text` what the host's layout makes of it."""
    code = _NAMED_KEYS.get(name) or ord(name)
    if text is None:
        text = "" if name in _NAMED_KEYS else name
    post(kind, key=code, scancode=code & 0x1FF, unicode=text, mod=mod)


def tap(*names):
    for name in names:
        mod = pygame.KMOD_LSHIFT if name.startswith("shift-") else 0
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            key_event(kind, name.removeprefix("shift-"), mod=mod)


def drag(start, end):
    post(pygame.MOUSEMOTION, pos=start)
    post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    post(pygame.MOUSEMOTION, pos=end)
    post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)


def click(position):
    drag(position, position)
