"""Writes the source archive of this commit, and the vcpkg port and Conan recipe that fetch it.

usage: registries.py ADDRESS FOLDER      where ADDRESS is that of salvo's repository

A registry pins the archive's hash, which no file inside the archive can hold. So the port and the recipe in cmake/
build the checkout, and these are copies of them with the archive in its place.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = r"(?s) *# From the checkout\..*# End of the checkout\.\n"


@dataclass
class Release:
    address: str
    version: str
    archive: bytes

    def url(self, version: str) -> str:
        return f"{self.address}/releases/download/v{version}/salvo-{version}.tar.gz"


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", "-C", ROOT, *arguments], check=True, stdout=subprocess.PIPE).stdout


def write(path: Path, text: str) -> None:
    path.write_bytes(text.encode())  # with the same line ends on every system


def replace(path: Path, pattern: str, text: str) -> None:
    changed, count = re.subn(pattern, lambda _: text, path.read_text(encoding="utf-8"))
    if count != 1:
        sys.exit(f"{path.name} should match {pattern} once, and matches it {count} times")
    write(path, changed)


def write_port(release: Release, port: Path) -> None:
    shutil.copytree(ROOT / "cmake/ports/salvo", port)
    replace(port / "portfile.cmake", FROM_CHECKOUT, f"""\
vcpkg_download_distfile(ARCHIVE
    URLS "{release.url("${VERSION}")}"
    FILENAME "salvo-${{VERSION}}.tar.gz"
    SHA512 {hashlib.sha512(release.archive).hexdigest()}
)
vcpkg_extract_source_archive(SOURCE_PATH ARCHIVE "${{ARCHIVE}}")
""")
    replace(port / "vcpkg.json", '(?="license")', f'"homepage": "{release.address}", ')
    manifest = json.loads((port / "vcpkg.json").read_bytes())
    write(port / "vcpkg.json", json.dumps(manifest, indent=2) + "\n")  # as `vcpkg format-manifest` lays it out


def write_recipe(release: Release, folder: Path) -> None:
    shutil.copytree(ROOT / "cmake/conan", folder / "all", ignore=shutil.ignore_patterns("build", "*.json", "__*"))
    recipe = folder / "all/conanfile.py"
    replace(recipe, FROM_CHECKOUT, """\
    def source(self) -> None:
        get(self, **self.conan_data["sources"][self.version], strip_root=True)
""")
    replace(recipe, "import re\n", "")
    replace(recipe, "import copy\n", "import copy, get\n")
    replace(recipe, "(?=    topics = )", f"""\
    url = "https://github.com/conan-io/conan-center-index"
    homepage = "{release.address}"
""")
    write(folder / "all/conandata.yml", f"""\
sources:
  "{release.version}":
    url: "{release.url(release.version)}"
    sha256: "{hashlib.sha256(release.archive).hexdigest()}"
""")
    write(folder / "config.yml", f'versions:\n  "{release.version}":\n    folder: all\n')


def main(address: str, folder: Path) -> None:
    if not re.fullmatch(r'[a-z]+://[^\s"\\$;]+', address):
        sys.exit(f"'{address}' is not an address such as https://example.org/owner/salvo")
    if git("status", "--porcelain", "--untracked-files=no"):
        sys.exit("the archive is made from the last commit, so commit your changes first")
    config = (ROOT / "include/salvo/config.hpp").read_text(encoding="utf-8")
    version = ".".join(re.findall(r"^#define SALVO_VERSION_\w+ (\d+)", config, re.MULTILINE))
    if json.loads((ROOT / "cmake/ports/salvo/vcpkg.json").read_bytes())["version"] != version:
        sys.exit(f"cmake/ports/salvo/vcpkg.json must have the version {version}, as config.hpp does")

    archive = git("archive", "--format=tar.gz", f"--prefix=salvo-{version}/", "HEAD")
    release = Release(address.rstrip("/"), version, archive)
    write_port(release, folder / "vcpkg/ports/salvo")
    write_recipe(release, folder / "conan/recipes/salvo")
    (folder / f"salvo-{version}.tar.gz").write_bytes(archive)
    print(f"Publish {folder}/salvo-{version}.tar.gz as {release.url(version)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
