"""The Conan recipe for salvo."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd, stdcpp_library
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy
from conan.tools.layout import basic_layout

required_conan_version = ">=2.0"

# For each optional part: the package that it needs.
PARTS = {"json": ("nlohmann_json", "[>=3.11 <4]"), "bulletml": ("pugixml", "[>=1.11 <2]")}
DEFAULTS = {"json": False, "bulletml": False, "compiled": False, "c": False, "shared": False, "fPIC": True}


class Salvo(ConanFile):
    name = "salvo"
    description = "Projectiles, emitters and followers that give the same bits on every platform"
    license = "MIT"
    topics = "gamedev", "projectiles", "collision-detection", "deterministic", "header-only"
    package_type = "header-library"
    settings: Any = "os", "arch", "compiler", "build_type"  # Conan replaces it with an object
    options: Any = {option: [True, False] for option in DEFAULTS}
    default_options = DEFAULTS
    no_copy_source = True

    def _parts(self) -> dict[str, tuple[str, str]]:
        return {part: needs for part, needs in PARTS.items() if self.options.get_safe(part)}

    # From the checkout. ./dev registries puts the release's archive in place of this.
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        config = (self._checkout() / "include/salvo/config.hpp").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"^#define SALVO_VERSION_\w+ (\d+)", config, re.MULTILINE))

    def export_sources(self) -> None:
        for pattern in ("include/*", "bindings/c/*", "cmake/*", "CMakeLists.txt", "LICENSE"):
            copy(self, pattern, self._checkout(), Path(self.export_sources_folder, "src"), excludes="cmake/conan/*")
    # End of the checkout.

    def configure(self) -> None:
        if not self.options.c or self.options.shared or self.settings.os == "Windows":
            self.options.rm_safe("fPIC")
        if self.options.c:
            self.package_type = "shared-library" if self.options.shared else "static-library"
        else:
            self.options.rm_safe("shared")

    def requirements(self) -> None:
        for package, versions in self._parts().values():
            self.requires(f"{package}/{versions}", transitive_headers=True, transitive_libs=True)

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 20)

    def package_id(self) -> None:
        if not self.info.options.c:
            self.info.clear()

    def layout(self) -> None:
        if self.options.c:
            cmake_layout(self, src_folder="src")
        else:
            basic_layout(self, src_folder="src")

    def generate(self) -> None:
        if self.options.c:
            CMakeDeps(self).generate()
            CMakeToolchain(self).generate()

    def build(self) -> None:
        if self.options.c:
            cmake = CMake(self)
            bulletml = bool(self.options.bulletml)
            cmake.configure({"SALVO_BUILD_C": True, "SALVO_WITH_BULLETML": bulletml, "SALVO_BUILD_EXAMPLES": False})
            cmake.build()

    def package(self) -> None:
        if self.options.c:
            CMake(self).install(component="c")
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "cmake/compiled/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        # Conan's target for the whole package would otherwise take the core's name.
        self.cpp_info.set_property("cmake_target_name", "salvo::all")
        if self.options.get_safe("compiled"):
            self.cpp_info.set_property("cmake_build_modules", ["cmake/compiled/add.cmake"])
        needs: dict[str, list[str]] = {"salvo": []}
        needs |= {part: ["salvo", f"{package}::{package}"] for part, (package, _) in self._parts().items()}
        for target, requires in needs.items():
            component = self.cpp_info.components[target]
            component.set_property("cmake_target_name", f"salvo::{target}")
            component.requires = requires
            component.bindirs, component.libdirs = [], []
        if self.options.c:
            library = self.cpp_info.components["c"]
            library.set_property("cmake_target_name", "salvo::c")
            library.libs = ["salvo"]
            if self.options.bulletml:
                library.requires = ["pugixml::pugixml"]
            if not self.options.shared and stdcpp_library(self):
                library.system_libs = [stdcpp_library(self), "m"]
