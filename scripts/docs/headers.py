"""The declarations of the public headers. Doxygen finds them, and their text is then taken from the headers.

The comments are prose and not Doxygen's markup, so Doxygen would lose a `<tag>` or a backslash in them, and would pass
over the plain comments that head a group of members, and all of those in C.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from documents import Project

PUBLIC_HEADER = re.compile(r"(?:adapters/\w+/)?include/(butai/(?!(?:.*/)?internal/).*\.h(?:pp)?)")
TYPES = ("class", "struct", "union")
SETTINGS = "QUIET WARNINGS=NO EXTRACT_ALL EXTRACT_PRIVATE EXTRACT_STATIC BUILTIN_STL_SUPPORT GENERATE_XML"
SETTINGS += " XML_PROGRAMLISTING=NO GENERATE_HTML=NO GENERATE_LATEX=NO HAVE_DOT=NO FULL_PATH_NAMES"
STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|(//[^\n]*|/\*.*?\*/)', re.DOTALL)
# What may stand between a comment and the declaration that it belongs to.
PREAMBLE = re.compile(
    r"\s*(|#.*|(inline )?namespace .*|using .*|extern .*|(class|struct) \w+;|}|public:|protected:)\s*"
)


@dataclass
class Declaration:
    kind: str
    name: str
    """With its namespaces and classes. An unnamed enum's is empty."""
    line: int
    """Its first, from 0."""
    access: str
    parent: "Declaration | None" = None
    text: str = ""
    comment: str = ""
    remarks: list[str] = field(default_factory=list)
    """The comments before it that are about a group of declarations."""

    @property
    def is_shown(self) -> bool:
        hidden = self.access == "private" or re.search(r"(^|::)detail::|^(std|glm)::", self.name)
        return not hidden and (self.parent is None or self.parent.is_shown)


@dataclass
class Header:
    path: str
    include: str
    """As a program names it."""
    declarations: list[Declaration] = field(default_factory=list)
    closing_remarks: list[str] = field(default_factory=list)


def run_doxygen(project: Project, paths: list[str]) -> list[ElementTree.Element]:
    with tempfile.TemporaryDirectory() as folder:
        settings = [setting if "=" in setting else f"{setting}=YES" for setting in SETTINGS.split()]
        # Of two forms of a declaration, the first is then the one under its comment.
        settings += ["PREDEFINED=NDEBUG", f'OUTPUT_DIRECTORY="{folder}"', *(f'INPUT+="{path}"' for path in paths)]
        command = [str(Path(sys.executable).with_name("doxygen")), "-"]
        subprocess.run(command, input="\n".join(settings) + "\n", text=True, cwd=project.root, check=True)
        files = sorted(Path(folder).glob("xml/*.xml"))
        return [compound for file in files for compound in ElementTree.parse(file).iterfind("compounddef")]


def located(compounds: list[ElementTree.Element]) -> Iterator[tuple[str, Declaration]]:
    """Each declaration with its file, parents first. An enumerator has its enum's line."""
    types: dict[str, Declaration] = {}
    for compound in sorted(compounds, key=lambda compound: compound.findtext("compoundname", "")):
        scope = compound.findtext("compoundname", "")
        for element in (compound, *compound.iterfind("sectiondef/memberdef")):
            kind, place = element.get("kind", ""), element.find("location")
            if place is None or kind in ("file", "dir", "namespace", "page"):
                continue
            own = element.findtext("qualifiedname", "") or element.findtext("name", "")
            name = scope if element is compound else own
            # C names a struct twice.
            if kind == "typedef" and element.findtext("definition", "").startswith("typedef struct "):
                continue
            parent = types.get(scope.rpartition("::")[0] if element is compound else scope)
            access = element.get("prot", "public")
            if kind == "friend":
                kind, access = "function", access if element.findtext("argsstring") else "private"
            file, line = place.get("file", ""), int(place.get("line", 1)) - 1
            declaration = Declaration(kind, "" if "@" in name else name, line, access, parent)
            if kind in TYPES:
                types[name] = declaration
            yield file, declaration
            for value in element.iterfind("enumvalue"):
                prefix = name if element.get("strong") == "yes" else name.rpartition("::")[0]
                value_name = f"{prefix}::{value.findtext('name')}".removeprefix("::")
                yield file, Declaration("enumerator", value_name, line, "public", declaration)


def text_of(declaration: Declaration, code: list[str]) -> str:
    """A declaration as it is written, up to its body."""
    rest, depth = "\n".join(code[declaration.line :]), 0
    has_body = declaration.kind in (*TYPES, "enum", "function")
    for mark in re.finditer(r"[(){};]|(?<=\s):(?=\s)", rest):
        is_body = mark[0] == "{" and has_body and not re.search(r"requires requires[^{]*$", rest[: mark.start()])
        if depth == 0 and (mark[0] == ";" or is_body):
            break
        if depth == 0 and mark[0] == ":" and declaration.kind == "function":
            break
        depth += (mark[0] in "({") - (mark[0] in ")}")
    text = re.sub(r"\[\[nodiscard\]\]\s*|\b(inline|BUTAI_NOT_INLINED) ", "", rest[: mark.start()])
    return text if declaration.kind == "concept" else " ".join(text.split()).replace("( ", "(")


def place(declaration: Declaration, code: list[str]) -> None:
    """Finds its first line and its text."""
    if declaration.kind == "enumerator":
        pattern = re.compile(rf"[{{,]\s*(\b{declaration.name.rpartition('::')[2]}\b[^,}}]*)")
        rest = "\n".join(code[declaration.line :])
        if found := pattern.search(rest):
            declaration.line += rest.count("\n", 0, found.start(1))
            declaration.text = " ".join(found[1].split())
        return
    if declaration.kind == "define":
        declaration.text = f"#define {declaration.name}"
        return
    while declaration.line > 0 and re.fullmatch(r"[^#]*[^;{}:\s]\s*", code[declaration.line - 1]):
        declaration.line -= 1
    declaration.text = text_of(declaration, code)


def comments_of(source: str) -> list[tuple[int, int, str, str]]:
    """Each comment's first and last line, its words, and whether it `trails`, `leads` or is a `remark` on a group."""
    comments: list[tuple[int, int, str, str]] = []
    for match in STRING_OR_COMMENT.finditer(source):
        if not match[1] or re.search("NOLINT|clang-format|^// *namespace", match[1]):
            continue
        first = source.count("\n", 0, match.start())
        last = first + match[1].count("\n")
        after_code = source[source.rfind("\n", 0, match.start()) + 1 : match.start()].strip()
        if after_code or match[1].startswith("///<"):
            role = "trails"
        else:
            role = "leads" if match[1].startswith(("///", "/*")) and "----" not in match[1] and first else "remark"
        words = re.sub(r"(?m)^(//+<?|/\*| *\*(?!/)) ?|\s*\*/$| ?---- ?", "", match[1])
        if comments and not after_code and comments[-1][1] == first - 1 and comments[-1][3] == role:
            first, _, earlier, _ = comments.pop()
            words = f"{earlier}\n{words}"
        comments.append((first, last, words, role))
    return comments


def is_copy(declaration: Declaration, source: str) -> bool:
    """Doxygen repeats a class in each namespace that is `using` it, though its header opens no such namespace."""
    if declaration.parent:
        return is_copy(declaration.parent, source)
    if declaration.kind not in TYPES or not declaration.is_shown:
        return False
    scopes = declaration.name.partition("<")[0].split("::")[:-1]
    return bool(scopes) and not re.search(rf"namespace [\w:]*\b{scopes[-1]} {{", source)


def describe(header: Header, source: str) -> None:
    """Gives a header's declarations their text and comments, and puts them in its order."""
    code = STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n") if match[1] else match[0], source).split(
        "\n"
    )
    declarations = header.declarations = [each for each in header.declarations if not is_copy(each, source)]
    for declaration in declarations:
        place(declaration, code)
    declarations.sort(key=lambda declaration: declaration.line)
    for first, last, words, role in comments_of(source):
        if role == "trails":
            before = [declaration for declaration in declarations if declaration.line <= first]
            # One in a function's body is not about the function.
            if before and not any(line.rstrip().endswith((";", "{")) for line in code[before[-1].line : first]):
                before[-1].comment = f"{before[-1].comment} {words}".strip()
            continue
        following = next((declaration for declaration in declarations if declaration.line > last), None)
        between = code[last + 1 : following.line if following else None]
        if not all(PREAMBLE.fullmatch(line) for line in between):
            continue
        if not following:
            header.closing_remarks.append(words)
        elif role == "leads" and all(line.strip() for line in between):
            following.comment = words
        else:
            following.remarks.append(words)


def read_headers(project: Project) -> list[Header]:
    matches = (PUBLIC_HEADER.fullmatch(path) for path in project.files)
    headers = {match[0]: Header(match[0], match[1]) for match in matches if match}
    if headers:
        for file, declaration in located(run_doxygen(project, sorted(headers))):
            if file in headers:
                headers[file].declarations.append(declaration)
    for header in headers.values():
        describe(header, project.read(header.path))
    public = (h for h in headers.values() if h.closing_remarks or any(each.is_shown for each in h.declarations))
    return sorted(public, key=lambda header: header.include)
