"""Checks the headers: includes point one way, all is ASCII, and an editor's outline works.

usage: headers.py FOLDER      where FOLDER is include/salvo
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).with_name("layers.txt")

# A kernel is named by SALVO_KERNELS, and then included from detail/simd/, so its path starts there.
INCLUDE = re.compile(r'\s*#\s*(include|define\s+SALVO_KERNELS)\s*(?:"(.+?)"|<(salvo/.+?)>)')

POOL_FUNCTIONS = {"spawn", "despawn", "get", "update", "step", "collide", "draw"}


@dataclass
class Layer:
    name: str
    may_include: set[str]
    headers: list[str]


def read_layers() -> list[Layer]:
    layers: dict[str, Layer] = {}
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        name, bases, *headers = line.split()
        may_include = {name}
        for base in bases.split(",") if bases != "-" else []:
            if base not in layers:
                sys.exit(f"{TABLE}: {name} stands on {base}, which must come before it")
            may_include |= layers[base].may_include
        layers[name] = Layer(name, may_include, headers)
    return list(layers.values())


def layer_of(path: Path, root: Path, layers: list[Layer]) -> Layer | None:
    """The layer that names the file, or else the nearest folder around it."""
    for place in (path.resolve(), *path.resolve().parents):
        for layer in layers:
            if any(place == root / header for header in layer.headers):
                return layer
    return None


def layer_faults(path: Path, root: Path, layers: list[Layer]) -> Iterator[str]:
    if path.resolve().parent == root / "detail":
        yield f"{path}: nothing may lie loose in detail/; move it into a layer's folder"
        return
    layer = layer_of(path, root, layers)
    if layer is None:
        yield f"{path}: it has no layer; give it one in {TABLE.name}"
        return
    for number, line in enumerate(path.read_text(encoding="latin-1").split("\n"), 1):
        match = INCLUDE.match(line)
        if not match:
            continue
        directive, name, bracketed = match.groups()
        if bracketed:
            yield f"{path}:{number}: include {bracketed} by a relative path, so that a copied folder works"
            continue
        included = (path.parent if directive == "include" else root / "detail/simd") / name
        if not included.is_file():
            yield f"{path}:{number}: there is no {name}"
        elif (other := layer_of(included, root, layers)) and other.name not in layer.may_include:
            yield f"{path}:{number}: the layer {layer.name} may not include {name}, of {other.name}; see {TABLE.name}"


def ascii_faults(path: Path) -> Iterator[str]:
    for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
        if not line.isascii():
            yield f"{path}:{number}: not ASCII, so MSVC warns on Japanese, Korean and Chinese Windows"


def outline_faults(path: Path) -> Iterator[str]:
    command = ["ctags-universal", "--quiet", "--options=NONE", "--kinds-C++=fp", "-f", "-", str(path)]
    tags = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="latin-1").stdout
    missing = POOL_FUNCTIONS - {line.split("\t")[0] for line in tags.splitlines()}
    if missing:
        yield f"{path}: ctags does not list {', '.join(sorted(missing))}, so editors' outlines will not either"


def main(folder: Path) -> int:
    layers = read_layers()
    faults = list(outline_faults(folder / "shots.hpp"))
    for path in sorted([*folder.rglob("*.hpp"), *folder.rglob("*.inl")]):
        faults += layer_faults(path, folder.resolve(), layers)
        faults += ascii_faults(path)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
