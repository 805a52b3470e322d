"""Builds the site of a small project, whole and with one fault at a time. `./dev test-docs` runs this."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

BUILD = Path(__file__).resolve().parents[2] / "scripts/docs/build.py"
SAMPLE = "```cpp\nint lives = 3;  // [not](a-link.md)\n```\n"
TABLE = "## Manual\n\n| Topic | Pages |\n| --- | --- |\n| All | [rigs](docs/rigs.md), [地図](docs/maps.md), "
TABLE += "[examples](examples), [API](include/butai) |\n"
HEADER = """#pragma once
namespace butai {
/// Reads <b>tags</b>, a\\b, @you and `Fox::run`.
class Fox {
 public:
  // Moving.

  /// Runs *fast*.
  [[nodiscard]] int run(int speed = 1,
                        bool far = {}) const { return speed; }
  int tails = 9;  ///< How many.

 private:
  /// Unseen.
  int secret_;
};
namespace detail {
struct Plumbing {};
}
}
"""
PROJECT = {
    "README.md": f"# Home\n\n[日本語](README.ja.md)\n\n{TABLE}",
    "README.ja.md": f"# ホーム\n\n[English](README.md)\n\n{TABLE}",
    "CHANGELOG.md": "# Changelog\n",
    ".gitignore": "/build\n",
    "build/made.txt": "",
    "docs/rigs.md": f"# Rigs\n\n## Hit boxes\n\n{SAMPLE}\n## C, C# & `set_skin`\n\n## Hit boxes\n",
    "docs/ja/rigs.md": f"# リグ\n\n## 当たり判定（矩形）\n\n{SAMPLE}\n## C・C#\n\n## 例\n\n[a](../maps.md#maps)\n",
    "docs/maps.md": "# Maps\n\n[a](rigs.md#hit-boxes) [b](rigs.md#c-c--set_skin) [c](rigs.md#hit-boxes-1)\n"
    "[d](../examples/hello.cpp) [e](../src/a.cpp#L1) [f](../README.md) [g](../CHANGELOG.md) [h](../src)\n"
    "![i](dot.svg) [j](https://example.org/a.md)\n",
    "docs/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "examples/hello.cpp": "// Says <i>hello</i>.\n\nint main() {}\n",
    "src/a.cpp": "int a;\n",
    "include/butai/fox.hpp": HEADER,
    "include/butai/zoo.hpp": '#include "fox.hpp"\nnamespace butai::zoo {\nusing butai::Fox;\n}\n',
    "include/butai/internal/den.hpp": "struct Den {};\n",
    "include/butai/fox.h": "#pragma once\n\n/* Frees it. */\nint fox_free(int id);\n",
    "build/web/index.html": "",
    "build/web/examples/hello/index.html": "",
}
# The file to add to, what to add, and the message.
FAULTS = [
    ("docs/maps.md", "[x](gone.md)", "docs/maps.md:7: broken link to gone.md"),
    ("docs/maps.md", "[x](Rigs.md)", "the project has no docs/Rigs.md"),
    ("docs/maps.md", "[x](rigs.md#hitboxes)", "no such heading (the nearest is #hit-boxes)"),
    ("docs/maps.md", "[x](#gone)", "docs/maps.md has no such heading"),
    ("docs/maps.md", "![x](gone.png)", "the project has no docs/gone.png"),
    ("docs/maps.md", "[x][y]\n\n[y]: ../examples/gone.cpp", "the project has no examples/gone.cpp"),
    ("docs/maps.md", "[x](../src/a.cpp#L2)", "src/a.cpp has 1 lines"),
    ("docs/maps.md", "[x](../build/made.txt)", "the project has no build/made.txt"),
    ("docs/ja/rigs.md", "[x](#hit-boxes)", "docs/ja/rigs.md has no such heading"),
    ("README.md", "[x](gone.md)", "README.md:11: broken link"),
    ("README.ja.md", "[x](docs/ja/rigs.md#当たり)", "README.ja.md:11: broken link to docs/ja/rigs.md#当たり"),
    ("CHANGELOG.md", "[x](docs/gone.md)", "CHANGELOG.md:3: broken link"),
    ("CONTRIBUTING.md", "[x](src/gone.cpp)", "CONTRIBUTING.md:2: broken link"),
    ("docs/new.md", "# New", "docs/new.md:1: in no navigation"),
    ("docs/ja/new.md", "# 新規", "it translates docs/new.md, which does not exist"),
    ("docs/rigs.md", "## More", "its headings are out of step with docs/rigs.md:13"),
    ("docs/rigs.md", "```sh\nls\n```", "its code blocks are out of step with docs/rigs.md:13"),
]


class BuildTest(unittest.TestCase):
    def build(self, changes: dict[str, str]) -> subprocess.CompletedProcess[str]:
        root = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" の中")))
        for name, text in (PROJECT | changes).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        subprocess.run(["git", "init", "--quiet", root], check=True)
        self.site = root / "build/site"
        command = [sys.executable, BUILD, "--project", root, "--web", root / "build/web", "--output", self.site]
        return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False)

    def assert_fails(self, changes: dict[str, str], *messages: str) -> None:
        result = self.build(changes)
        self.assertEqual(result.returncode, 1)
        for message in messages:
            self.assertIn(message, result.stderr)

    def article(self, name: str) -> str:
        return (self.site / name).read_text(encoding="utf-8").partition("<article")[2].partition("</article>")[0]

    def links(self, name: str) -> list[str]:
        return [unquote(link) for link in re.findall(r'class="reference external" href="([^"]*)"', self.article(name))]

    def test_each_fault_fails_the_build(self) -> None:
        for name, added, message in FAULTS:
            with self.subTest(added):
                self.assert_fails({name: f"{PROJECT.get(name, '')}\n{added}\n"}, message)

    def test_a_translation_keeps_each_byte_of_code_and_each_level_of_heading(self) -> None:
        text = PROJECT["docs/ja/rigs.md"].replace("= 3", "=  3").replace("## 例", "### 例")
        self.assert_fails({"docs/ja/rigs.md": text}, "rigs.md:5: its code blocks", "rigs.md:11: its headings")

    def test_links_in_html_and_pictures_from_other_hosts_fail_too(self) -> None:
        text = '# Maps\n\n<a href="gone.html">x</a> <a href="rigs.html#gone">y</a> ![z](https://example.org/z.png)\n'
        messages = ["broken link to gone.html", "broken link to rigs.html#gone", "z.png from another host"]
        self.assert_fails({"docs/maps.md": text}, *messages)

    def test_a_folder_of_other_files_is_not_replaced(self) -> None:
        self.assert_fails({"build/site/notes.txt": "mine"}, "is not replaced")
        self.assertEqual((self.site / "notes.txt").read_text(), "mine")

    def test_a_sound_project_builds(self) -> None:
        result = self.build({})
        self.assertEqual(result.returncode, 0, result.stderr)

        def expected(anchors: list[str], up: str) -> list[str]:
            pages = ["examples/hello", f"{up}source/src/a.cpp", "index", "changelog", f"{up}source/src/index"]
            return [*(f"rigs.html#{a}" for a in anchors), *(f"{p}.html" for p in pages), "https://example.org/a.md"]

        self.assertEqual(self.links("maps.html"), expected(["hit-boxes", "c-c--set_skin", "hit-boxes-1"], ""))
        self.assertEqual(self.links("ja/maps.html"), expected(["当たり判定矩形", "cc", "例"], "../"))
        self.assertEqual(self.links("ja/rigs.html"), ["maps.html#maps"])
        self.assertEqual(self.links("index.html")[0], "ja/index.html")
        self.assertEqual(self.links("ja/index.html")[0], "../index.html")
        self.assertIn("Says &lt;i&gt;hello&lt;/i&gt;.", self.article("examples/hello.html"))

        reference = re.sub("<[^>]*>", "", self.article("api/fox.hpp.html"))
        self.assertIn("Reads &lt;b&gt;tags&lt;/b&gt;, a\\b, @you and Fox::run.", reference)
        self.assertIn("Moving.int run(int speed = 1, bool far = {}) constRuns *fast*.int tails = 9How many.", reference)
        self.assertNotIn("Unseen", reference)
        names = {name[0]: name[3] for name in json.loads((self.site / "api-names.json").read_text())}
        self.assertEqual(sorted(names), ["Fox", "Fox::run", "Fox::tails", "fox_free"])
        self.assertEqual(names["fox_free"], "Frees it.")


if __name__ == "__main__":
    unittest.main()
