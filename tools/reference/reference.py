"""Writes docs/reference.md from the /// comments of the public headers.

usage: reference.py write | check      from the root of the checkout

Doxygen finds the names and their comments. Each signature is quoted from its header, where it is already laid out.

Every public name needs a comment, except that defaulted functions need none, and these share the one before them:
members that are declared together, an overload that follows another, and an operator that follows another. The values
of an enum may be named in the enum's comment instead. A macro is described by a `/// @def NAME` block.
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

HERE = Path(__file__).parent
INCLUDE = Path("include/salvo")
PAGE = Path("docs/reference.md")

# The sections of the page, and the headers of each. A new public header needs only its name here.
TOPICS = {
    "Worlds": "world world/settings world/ids world/body world/patterns world/events world/drawing world/level values",
    "Shots and collisions": "shots shot motion target scene cast span overlaps sprite",
    "Emitters": "emitter trigger fire pattern aim lob flight telegraph",
    "Numbers": "sim/vec sim/fixed sim/math sim/rng convert",
    "Followers": "toward mover member facing",
    "The small pool": "pool wire",
    "Saves": "snapshot checksum state_ring json limits result",
    "Pattern files": "script script/program script/player script/settings",
    "BulletML": "bulletml bulletml/read bulletml/program bulletml/player bulletml/settings",
    "The build": "salvo config implementation self_test",
}

# Headers in detail/ that declare a public name, and the public header that brings it.
LISTED_UNDER = {"detail/simd/dispatch": "shots"}

PREFACE = (HERE / "preface.md").read_text(encoding="utf-8")


@dataclass
class Name:
    name: str
    kind: str
    header: str
    line: int
    comment: str
    signature: str
    members: list["Name"] = field(default_factory=list)

    @property
    def in_table(self) -> bool:
        """Whether, as a member, it is a row of its owner's table and has no heading."""
        return self.kind in ("variable", "enumvalue")

    @property
    def defaulted(self) -> bool:
        return self.signature.endswith("= default;")


# Reading the headers.


def source(header: str) -> str:
    return (INCLUDE / f"{header}.hpp").read_text(encoding="utf-8")


def public_headers() -> list[str]:
    paths = (path.relative_to(INCLUDE).with_suffix("") for path in INCLUDE.rglob("*.hpp"))
    return sorted(path.as_posix() for path in paths if path.parts[0] != "detail")


def signature_at(header: str, line: int, kind: str) -> str:
    """The declaration on this line, with its template head and without its body."""
    lines = [re.sub(r"\s*//.*", "", text) for text in source(header).splitlines()]
    first = line - 1
    while lines[first - 1].strip() and not re.search(r"[;{}:]$|^#", lines[first - 1]):
        first -= 1
    text = "\n".join(lines[first:])
    depth = 0
    for token in re.finditer(r"[(){;]|\s:\s", text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0 and (token[0] == ";" or (token[0] != ")" and kind != "variable")):
            text = textwrap.dedent(text[: token.start()]).rstrip() + ";"
            break
    text = re.sub(r"/\*(\w+)\*/", r"\1", text)
    text = re.sub(r"std::type_identity_t<(\S+)> ", r"\1 ", text)
    text = re.sub(r"\[\[nodiscard\]\]\s|SALVO_[A-Z]+ |\bfriend |\binline (constexpr (?=struct))?", "", text)
    return re.sub(r"\n {5,}", "\n    ", text)


def markdown(element: Element) -> str:
    text = (element.text or "") + "".join(markdown(child) + (child.tail or "") for child in element)
    if element.tag == "computeroutput":
        return f"`{text}`"
    return " ".join(text.split()) + "\n\n" if element.tag == "para" else text


def comment_of(element: Element) -> str:
    paragraphs = element.findall("briefdescription/para") + element.findall("detaileddescription/para")
    return "".join(map(markdown, paragraphs)).strip()


def name_of(element: Element, name: str) -> Name:
    """What a <compounddef> or a <memberdef> declares."""
    location = element.findall("location")[0].attrib
    header = location["file"].rpartition("include/salvo/")[2].removesuffix(".hpp")
    kind, line = element.attrib["kind"], int(location["line"])
    name = re.sub(r"(?<=<) | (?=>)|(?<=\") ", "", name)
    values = [
        Name(value.findtext("name", ""), "enumvalue", header, line, comment_of(value), value.findtext("name", ""))
        for value in element.findall("enumvalue")
    ]
    return Name(name, kind, header, line, comment_of(element), signature_at(header, line, kind), values)


def members_of(compound: Element, scope: str) -> Iterator[Name]:
    for member in compound.iterfind("sectiondef/memberdef[@prot='public']"):
        name = member.findtext("name", "")
        is_friend_type = member.get("kind") == "friend" and ("detail" in name or not member.findtext("argsstring"))
        is_deduction_guide = compound.get("kind") == "namespace" and "->" in member.findtext("argsstring", "")
        if not (is_friend_type or is_deduction_guide or name.startswith("~")):
            yield name_of(member, scope + name)


def names_in(compound: Element) -> Iterator[Name]:
    path = compound.findtext("compoundname", "").split("::")
    if path[0] != "salvo" or "detail" in path or compound.get("prot", "public") != "public":
        return
    scopes = [part for part in path[1:] if part not in ("SALVO_ABI", "literals")]
    if compound.get("kind") == "namespace":
        yield from members_of(compound, "".join(f"{scope}::" for scope in scopes))
    elif compound.get("kind") in ("class", "struct", "concept"):
        owner = name_of(compound, "::".join(scopes))
        owner.members = sorted(members_of(compound, f"{owner.name}::"), key=lambda member: member.line)
        yield owner


def macros_in(header: str) -> Iterator[Name]:
    """Doxygen knows only the macros that are defined, and most of ours are for the user to define."""
    text = source(header)
    for block in re.finditer(r"^/// @def ((\w+).*)\n((?:///.*\n)*)", text, re.MULTILINE):
        comment = " ".join(block[3].replace("///", "").split())
        signature = f"#define {block[1]}" if block[1] != block[2] else ""
        yield Name(block[2], "macro", header, text.count("\n", 0, block.start()) + 1, comment, signature)


def read_names() -> list[Name]:
    headers = public_headers() + list(LISTED_UNDER)
    names = [macro for header in headers for macro in macros_in(header)]
    with tempfile.TemporaryDirectory() as folder:
        inputs = " ".join(f"{INCLUDE}/{header}.hpp" for header in headers)
        settings = f'@INCLUDE = "{HERE}/Doxyfile"\nINPUT = {inputs}\nOUTPUT_DIRECTORY = "{folder}"\n'
        subprocess.run(["doxygen", "-"], input=settings, text=True, check=True)
        for path in sorted(Path(folder, "xml").glob("*.xml")):
            for compound in ElementTree.parse(path).iterfind("compounddef"):
                names += names_in(compound)
    # Doxygen lists a member of an inline namespace in the enclosing ones too.
    names = list({(name.header, name.line, name.name): name for name in names}.values())
    # `struct Every {...} every;` is one declaration, which the type's entry covers.
    types = {name.header + name.name.lower() for name in names if name.kind == "struct"}
    names = [name for name in names if not (name.kind == "variable" and name.header + name.name in types)]
    return sorted(names, key=lambda name: (name.header in LISTED_UNDER, name.header, name.line, name.name))


def share_comments(names: list[Name]) -> list[Name]:
    """Folds each name that shares a comment into the one that has it."""
    kept: list[Name] = []
    for name in names:
        name.members = share_comments(name.members)
        last = kept[-1] if kept and kept[-1].header == name.header else None
        if last and name.kind == "variable" and last.line == name.line:
            last.comment = last.comment or name.comment
        elif last and last.comment and not name.comment and not name.defaulted and same_family(last, name):
            last.signature += "\n" + name.signature
        else:
            kept.append(name)
    return kept


def same_family(a: Name, b: Name) -> bool:
    return title(a) == title(b) and a.kind == b.kind and a.kind in ("function", "friend")


def faults_in(name: Name, owner: Name | None = None) -> Iterator[str]:
    place = f"{INCLUDE}/{name.header}.hpp:{name.line}"
    named_by_enum = name.kind == "enumvalue" and owner is not None and f"`{name.name}`" in owner.comment
    if not (name.comment or name.defaulted or named_by_enum):
        yield f"{place}: {name.name} has no /// comment"
    for helper in re.findall(r"detail::(?:json::)?(\w+)", name.signature):
        if not re.search(rf"`{helper}\b", PREFACE):
            yield f"{place}: explain {helper} in the table of tools/reference/preface.md"
    for member in name.members:
        yield from faults_in(member, name)


# Writing the page.


def title(name: Name) -> str:
    """The heading that a name goes under. Overloads share one, as do all the operators of a type."""
    if literal := re.search(r'operator""(\w+)', name.name):
        return f"`{literal[1]}`"
    if operator := re.match(r"(?:(.*)::)?operator\b", name.name):
        first_parameter = re.search(r"operator\S+?\((?:const )?(\w+)", name.signature)
        owner = operator[1] or ("Vec" if "Vec<" in name.signature or not first_parameter else first_parameter[1])
        return f"`{owner}` operators"
    return f"`{name.name}`"


def by_title(names: list[Name]) -> dict[str, list[Name]]:
    groups: dict[str, list[Name]] = {}
    for name in names:
        groups.setdefault(title(name), []).append(name)
    return groups


def alphabetical(groups: dict[str, list[Name]]) -> list[str]:
    return sorted(groups, key=lambda text: text.replace("`", "").lower())


class Page:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.anchors: dict[str, str] = {}
        self.slugs: Counter[str] = Counter()

    def heading(self, level: int, text: str) -> None:
        """Notes the anchor that a git host will give it."""
        slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        self.anchors[text] = f"{slug}-{self.slugs[slug]}" if self.slugs[slug] else slug
        self.slugs[slug] += 1
        self.blocks.append(f"{'#' * level} {text}")

    def table(self, head: tuple[str, str], rows: list[tuple[str, str]]) -> None:
        cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in [head, ("---", "---"), *rows]]
        if rows:
            self.blocks.append("\n".join(f"| {left} | {right} |" for left, right in cells))

    def link(self, text: str) -> str:
        return f"[{text}](#{self.anchors[text]})" if text in self.anchors else text

    def entry(self, level: int, heading: str, overloads: list[Name]) -> None:
        self.heading(level, heading)
        if level == 3:
            headers = dict.fromkeys(LISTED_UNDER.get(name.header, name.header) for name in overloads)
            self.blocks.append("In " + " and ".join(f"`<salvo/{header}.hpp>`" for header in headers) + ".")
        for name in sorted(overloads, key=lambda name: name.signature.endswith("= delete;")):
            # The tests compile every block that is marked `cpp`, and leave `c++` alone.
            if name.signature:
                self.blocks.append("```c++\n" + re.sub(r"detail::(json::)?", "", name.signature) + "\n```")
            self.blocks.append(name.comment)
            self.members(name)

    def members(self, owner: Name) -> None:
        listed = [member for member in owner.members if member.in_table and member.comment]
        rows = [(f"`{member.signature.rstrip(';')}`", member.comment) for member in listed]
        self.table(("Value" if owner.kind == "enum" else "Member", "Meaning"), rows)
        defaults = " ".join(member.signature for member in owner.members if member.defaulted)
        if comparison := re.search(r"operator(<=>|==)", defaults):
            self.blocks.append(f"It has `{comparison[1]}`, which compares every member.")
        others = [member for member in owner.members if member.comment and not member.in_table]
        for heading, overloads in by_title(others).items():
            self.entry(4, heading, overloads)

    def text(self) -> str:
        """The blocks, with each mention of another entry made a link."""
        linked, current = [], ""
        for block in filter(None, self.blocks):
            if block.startswith("#"):
                current = block
            elif not block.startswith("```"):
                block = re.sub(r"`[^`]+`", lambda code: code[0] if code[0] in current else self.link(code[0]), block)
            linked.append(block)
        return "\n\n".join(linked) + "\n"


def summary_of(header: str) -> str:
    """The first paragraph of the comment that opens a header."""
    opening = re.match(r"(// .*\n)*", source(header))
    return opening[0].replace("// ", "") if opening else ""


def page_of(names: list[Name]) -> str:
    body, index = Page(), Page()
    index.heading(2, "Index")
    topics, classes = [], []
    for topic, headers in TOPICS.items():
        body.heading(2, topic)
        body.table(("Header", "Purpose"), [(f"`<salvo/{name}.hpp>`", summary_of(name)) for name in headers.split()])
        entries = by_title([n for h in headers.split() for n in names if LISTED_UNDER.get(n.header, n.header) == h])
        for heading, overloads in entries.items():
            body.entry(3, heading, overloads)
            functions = [member for member in overloads[0].members if member.kind == "function" and member.comment]
            titles = alphabetical(by_title(functions))
            links = [body.link(text).replace(f"{overloads[0].name}::", "") for text in titles]
            if overloads[0].kind == "class":
                classes.append((body.link(heading), ", ".join(links)))
        topics.append((body.link(topic), ", ".join(map(body.link, alphabetical(entries)))))
    index.table(("Topic", "Names"), topics)
    index.table(("Class", "Functions"), sorted(classes, key=lambda row: row[0].lower()))
    return "\n".join([PREFACE, index.text(), body.text()])


def main() -> int:
    if sys.argv[1:] not in (["write"], ["check"]):
        sys.exit(__doc__)
    names = share_comments(read_names())
    faults = [fault for name in names for fault in faults_in(name)]
    unplaced = set(public_headers()) - set(" ".join(TOPICS.values()).split())
    faults += [f"{INCLUDE}/{name}.hpp: add it to TOPICS in tools/reference/reference.py" for name in sorted(unplaced)]
    page = page_of(names)
    if sys.argv[1] == "write":
        PAGE.write_text(page, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page:
        faults.append(f"{PAGE} is out of date: run ./dev reference")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
