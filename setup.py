"""Builds the C library with CMake, and bundles it in the package."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command import build_ext

ROOT = Path(__file__).resolve().parent
PACKAGES = "gcc make cmake pkg-config libgmp-dev libjansson-dev libutf8proc-dev libxxhash-dev"
NEEDS = f"on Debian: apt-get install {PACKAGES}"
# A folder with libnimber.dll and its licences, from which release/run makes the wheel for Windows.
FOR_WINDOWS = os.environ.get("NIMBER_FOR_WINDOWS")
ENDING = ".dll" if FOR_WINDOWS else ".dylib" if sys.platform == "darwin" else ".so"
WHEEL = {"py_limited_api": "cp39", **({"plat_name": "win_amd64"} if FOR_WINDOWS else {})}
Base: Any = build_ext.build_ext


class BuildLibrary(Base):  # type: ignore[misc]
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ENDING

    def build_extension(self, extension: Any) -> None:
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        if FOR_WINDOWS:
            shutil.copytree(FOR_WINDOWS, target.parent, dirs_exist_ok=True)
            return
        with tempfile.TemporaryDirectory() as folder:
            configure = ["-S", str(ROOT), "-B", folder, "-DNIMBER_CLI=OFF", "-DCMAKE_BUILD_TYPE=Release"]
            build = ["--build", folder, "--target", "nimber_shared", "--parallel", str(os.cpu_count() or 1)]
            try:
                subprocess.run(["cmake", *configure], check=True)
                subprocess.run(["cmake", *build], check=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise SystemExit(f"nimber's library was not built ({error}); {NEEDS}") from None
            shutil.copy(Path(folder, "libnimber" + ENDING), target)


setup(
    version=re.findall(r"project\(nimber VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    # It calls nothing of Python's, so one wheel serves every version.
    ext_modules=[Extension("nimber.libnimber", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildLibrary},
    options={"bdist_wheel": WHEEL, "build": {"build_base": "build-python"}},
)
