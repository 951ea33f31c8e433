"""Runs the commands in the docs' console blocks, and checks the links between pages.

The blocks of one page run in order, in a scratch folder that has the case studies. In a block's output, a line of
three dots stands for any lines.
"""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


def matches(shown, output):
    lines = [r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
             for line in shown.splitlines()]
    return re.fullmatch("".join(lines), output) is not None


def prepare(folder):
    for name in "casestudies", "docs":
        shutil.copytree(name, folder / name)
    for name in "bin/ttf", "scripts/run":
        (folder / name).parent.mkdir()
        (folder / name).symlink_to(Path(os.environ.get("TTF", "build/ttf")).resolve())
    return {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(unittest.TestCase):
    def test_commands_print_what_the_docs_show(self):
        self.assertTrue(list(examples(PAGES[0])))
        for page in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                environment = prepare(Path(folder))
                for command, shown in examples(page):
                    output = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, encoding="utf-8",
                                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                            stderr=subprocess.STDOUT).stdout
                    with self.subTest(page=str(page), command=command):
                        self.assertTrue(matches(shown, output), f"\nshown:\n{shown}\nprinted:\n{output[:4000]}")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=str(page), link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            with self.subTest(page=str(page)):
                self.assertTrue(f"({page})" in PAGES[0].read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
