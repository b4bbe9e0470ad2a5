"""Installs ginny64 as a stranger would, in a clean environment outside the checkout, and tries it."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

ROOT = Path(__file__).resolve().parents[1]
ROUTES = ("wheel", "sdist", "git", "no-compiler")

# At $C000: LDA #'A', JSR CHROUT, LDA #0, STA $D7FF (the debug cartridge: success).
_PROGRAM = bytes.fromhex("00c0 a941 20d2ff a900 8dffd7")
_WINDOW_SECONDS = 4


class Installation:
    def __init__(self, python: str, folder: Path) -> None:
        self._folder = folder
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "PYTHONPATH", "GINNY64_GAME", "SDL_VIDEODRIVER")
        self._environment = {name: value for name, value in os.environ.items() if name not in hidden}
        self._environment["GINNY64_HOME"] = str(folder / "home")
        self.run(python, "-m", "venv", "environment")

    def program(self, name: str) -> str:
        return str(self._folder / "environment" / ("Scripts" if os.name == "nt" else "bin") / name)

    def run(
        self, *command: str, timeout: float | None = None, **variables: str
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command,
            cwd=self._folder,
            env=self._environment | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        _require(done.returncode == 0, f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
        return done

    def install(self, route: str) -> None:
        source = f"git+{ROOT.as_uri()}"
        if route != "git":
            # A wheel is built from the sdist, so that a file missing from either shows.
            self.run(sys.executable, "-m", "build", "--sdist", "--outdir", "dist", str(ROOT))
            source = str(next(self._folder.glob("dist/*.tar.gz")))
        if route == "wheel":
            self.run(self.program("pip"), "wheel", "--no-deps", "--wheel-dir", "dist", source)
            source = str(next(self._folder.glob("dist/*.whl")))
        compiler = {"CC": "no-such-compiler"} if route == "no-compiler" else {}
        self.run(
            self.program("pip"), "install", "--no-cache-dir", "--no-compile", source, timeout=None, **compiler
        )

    def try_commands(self, compiled: bool) -> None:
        ginny64 = self.program("ginny64")
        verified = self.run(ginny64, "verify", "--seq", "0", "--dealer", "you", "--hands", "1", "--json")
        report = json.loads(verified.stdout)
        _require((report["game"], report["hands"]) == ("house", 1), f"verify reported {report}")
        warnings = verified.stderr.count("slower")
        _require(warnings == (0 if compiled else 1), f"it said {warnings} times that it is slower")

        (self._folder / "letter.prg").write_bytes(_PROGRAM)
        screen = self.run(ginny64, "run", "letter.prg", "--headless", "--debug-cart", "--screen").stdout
        _require("A" in screen.split(), f"run showed {screen!r}")
        _require(
            json.loads(self.run(ginny64, "table", "hearts", "--auto", "--json").stdout)["hands"], "no hands"
        )
        _require("no mismatch" in self.run(ginny64, "play", "--fallback").stdout, "play told no game")
        for window in ("play",), ("table", "hearts"):
            try:
                self.run(ginny64, *window, timeout=_WINDOW_SECONDS, SDL_VIDEODRIVER="dummy")
            except subprocess.TimeoutExpired:
                continue
            raise click.ClickException(f"the window of {window[0]} closed by itself")


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise click.ClickException(complaint)


@click.command(help=__doc__)
@click.argument("routes", nargs=-1, required=True, type=click.Choice(ROUTES))
@click.option("--python", default=sys.executable, help="The interpreter to install for.  [default: this one]")
def main(routes: tuple[str, ...], python: str) -> None:
    for route in routes:
        with tempfile.TemporaryDirectory(prefix="ginny64 é ") as folder:
            installation = Installation(python, Path(folder))
            installation.install(route)
            installation.try_commands(compiled=route != "no-compiler")
        click.echo(f"{route}: play, verify, run and table work")


if __name__ == "__main__":
    main()
