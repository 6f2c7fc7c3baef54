"""Offers the system's copy of a library under any name, so that salvo's options can be tried with no remote."""

from conan import ConanFile


class System(ConanFile):
    package_type = "static-library"

    def package_info(self) -> None:
        self.cpp_info.includedirs, self.cpp_info.libdirs = [], []
        self.cpp_info.system_libs = ["pugixml"] if self.name == "pugixml" else []
