"""Compiles every module that has a .pxd beside it. The rest of the packaging is in pyproject.toml."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import setup

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}

sources = [
    str(declarations.with_suffix(".py"))
    for package in ("emu", "cardgames", "harness")
    for declarations in sorted(Path(package).rglob("*.pxd"))
    if declarations.with_suffix(".py").exists()
]
extensions = cythonize(sources, compiler_directives=DIRECTIVES, build_dir="build") if sources else []
for extension in extensions:
    extension.optional = True  # a machine without a C compiler still installs
    extension.extra_compile_args = ["-g0"]

setup(ext_modules=extensions)
