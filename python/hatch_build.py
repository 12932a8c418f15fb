"""Builds the Go program into the wheel. GOOS and GOARCH choose another platform than this one."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What a source archive needs of the repository, in order to build the program.
GO_SOURCE = ["LICENSE", "go.mod", "go.sum", "cmd", "engine", "internal", "results", "sim", "solver"]

# The program links no C library, so one Linux build serves both glibc and musl. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def go(*arguments: str, folder: Path) -> str:
    """Run the go command in a folder, and return what it prints."""
    if shutil.which("go") is None:
        raise RuntimeError("building sapper from source needs Go (https://go.dev/dl) on the PATH; a wheel does not")
    environment = os.environ | {"CGO_ENABLED": "0"}
    return subprocess.check_output(["go", *arguments], cwd=folder, env=environment, text=True)


def platform_tag(target: str, host: str) -> str:
    """Return the wheel's tag for one of Go's platforms, such as linux/amd64."""
    if target in PLATFORM_TAGS:
        return PLATFORM_TAGS[target]
    if target != host:
        raise RuntimeError(f"no wheel tag is known for {target}: build the wheel on such a machine")
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        source = root / "go" if (root / "go").is_dir() else root.parent
        if self.target_name == "sdist":
            build_data["force_include"] |= {str(source / name): f"go/{name}" for name in GO_SOURCE}
            return

        system, processor, *host = go("env", "GOOS", "GOARCH", "GOHOSTOS", "GOHOSTARCH", folder=source).split()
        build_data["tag"] = "py3-none-" + platform_tag(f"{system}/{processor}", "/".join(host))
        build_data["pure_python"] = False
        build_data["extra_metadata"][str(source / "LICENSE")] = "LICENSE"

        name = "solve.exe" if system == "windows" else "solve"
        if version == "editable":
            program = root / "src" / "sapper" / "bin" / name
        else:
            self.scratch = tempfile.TemporaryDirectory()  # it is removed along with the hook
            program = Path(self.scratch.name) / name
            build_data["force_include"][str(program)] = f"sapper/bin/{name}"
        go("build", "-trimpath", "-ldflags=-s -w", "-o", str(program), "./cmd/solve", folder=source)
