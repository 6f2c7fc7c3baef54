"""Builds this consumer on the package that salvo's Conan recipe has made."""

from conan import ConanFile
from conan.tools.build import can_run
from conan.tools.cmake import CMake, cmake_layout


class Consumer(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self)

    def test(self) -> None:
        if not can_run(self):
            return
        options = self.dependencies["salvo"].options
        cmake = CMake(self)
        parts = bool(options.json and options.bulletml)
        cmake.configure({"PARTS": parts, "COMPILED": bool(options.compiled)})
        cmake.build()  # which also runs the programs
