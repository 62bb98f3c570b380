"""Builds the C library with CMake, and bundles it in the package."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command import build_ext

ROOT = Path(__file__).resolve().parent
PACKAGES = "gcc make cmake pkg-config libgmp-dev libjansson-dev libutf8proc-dev libxxhash-dev"
NEEDS = f"on Debian: apt-get install {PACKAGES}"
Base: Any = build_ext.build_ext


class BuildLibrary(Base):  # type: ignore[misc]
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension: Any) -> None:
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            configure = ["-S", str(ROOT), "-B", folder, "-DNIMBER_CLI=OFF", "-DCMAKE_BUILD_TYPE=Release"]
            build = ["--build", folder, "--target", "nimber_shared", "--parallel", str(os.cpu_count() or 1)]
            try:
                subprocess.run(["cmake", *configure], check=True)
                subprocess.run(["cmake", *build], check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise SystemExit(f"nimber's library was not built ({error}); {NEEDS}") from None
            shutil.copy(Path(folder, "libnimber.so"), target)


setup(
    version=re.findall(r"project\(nimber VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    # It calls nothing of Python's, so one wheel serves every version.
    ext_modules=[Extension("nimber.libnimber", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildLibrary},
    options={"bdist_wheel": {"py_limited_api": "cp39"}, "build": {"build_base": "build-python"}},
)
