"""Uses the HTML report in headless Chromium. Skipped if there is none.

A test adds a script to the end of a report. It works the page as a reader would, and what it returns is read back.
"""
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TTF = Path(os.environ.get("TTF", "build/ttf")).resolve()
BROWSER = shutil.which("chromium")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", *(["--no-sandbox"] if os.geteuid() == 0 else [])]

PROBE = """<script>{
  const all = selector => [...document.querySelectorAll(selector)];
  const words = selector => all(selector).map(element => element.textContent);
  const press = label => all("button").find(element => element.textContent.includes(label)).click();
  const type = value => Object.assign(all("input")[0], {value}).dispatchEvent(new Event("input"));
  const seen = {};
  try { %s } catch (error) { seen.error = String(error); }
  document.body.replaceChildren(Object.assign(document.createElement("output"), {textContent: JSON.stringify(seen)}));
}</script></body>"""

STEP = r"""\begin{schema}{Step}
  n, n' : 0 \upto 2
\where
  n = 0 \lor n = 1 \lor 2 * n = 3 \\
  n' = n + 1
\end{schema}
"""


class Report(unittest.TestCase):
    def look(self, name, specification, arguments, script):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(specification)
            page = Path(folder, "report.html")
            subprocess.run([TTF, arguments[0], name, "-o", page, *arguments[1:]], cwd=folder, capture_output=True)
            page.write_text(page.read_text("utf-8").replace("</body>", PROBE % script), "utf-8")
            dump = subprocess.run([BROWSER, *FLAGS, f"--user-data-dir={folder}/profile", "--dump-dom", page.as_uri()],
                                  capture_output=True, encoding="utf-8", check=True).stdout
        seen = json.loads(html.unescape(re.findall("<output>(.*)</output>", dump)[0]))
        self.assertIsNone(seen.get("error"))
        return seen

    def test_a_run_with_a_failure(self):
        markup = '</script><img src=x><!-- "&amp;'
        adapter = """while read -r _; do printf '%s\\n' "$0" >&2; echo '{"state": {"n": 1}, "outputs": {}}'; done"""
        seen = self.look("<img>.tex", STEP, ["run", "--strategy", "dnf", "--", "sh", "-c", adapter, markup], """
            seen.title = words("h1");
            seen.open = words("[open] > summary > .name");
            seen.row = words(".case tbody tr > *");
            seen.violated = words(".cited.failed .z");
            seen.variables = words(".cited.failed i");
            seen.quoted = words("pre").at(-1);
            seen.images = all("img").length;
            press("infeasible");
            seen.infeasible = words(".name");
            seen.clash = words(".cited.infeasible .z");
            press("passed");
            seen.either = words(".name");
            press("Collapse");
            seen.collapsed = words(".name");""")
        self.assertEqual(seen["title"], ["Test results for <img>.tex"])
        self.assertEqual(seen["open"], ["Step", "Step_DNF_2"])
        self.assertEqual(seen["row"], ["state", "n", "1", "2", "1"])
        self.assertEqual(seen["violated"], ["n′ = n + 1"])
        self.assertEqual(seen["variables"], ["n", "n"])
        self.assertIn(markup, seen["quoted"])
        self.assertEqual(seen["images"], 0)
        self.assertEqual(seen["infeasible"], ["Step", "Step_DNF_3"])
        self.assertIn("2 * n = 3", seen["clash"])
        self.assertEqual(seen["either"], ["Step", "Step_DNF_1", "Step_DNF_3"])
        self.assertEqual(seen["collapsed"], ["Step"])

    def test_twenty_thousand_classes_are_drawn_a_page_at_a_time(self):
        choices = [r" \lor ".join(f"{name}? = {i}" for i in range(count))
                   for name, count in zip("abcde", (2, 10, 10, 10, 10))]
        wide = r"\begin{schema}{Wide} a?, b?, c?, d?, e?, out! : 0 \upto 9 \where %s \end{schema}"
        options = ["gen", "--strategy", "dnf", "--max-classes", "20000", "--solver", "enum"]
        seen = self.look("wide.tex", wide % r" \\ ".join(choices), options, """
            seen.filters = words("[aria-pressed]");
            seen.first = all(".node").length;
            press("Show more");
            seen.more = all(".node").length;
            type("wide_dnf_20000");
            seen.found = words(".name");
            seen.values = words(".case td:nth-child(3)").join("");""")
        self.assertEqual(seen["filters"], ["20,000covered"])
        self.assertEqual((seen["first"], seen["more"]), (101, 201))
        self.assertEqual(seen["found"], ["Wide", "Wide_DNF_20000"])
        self.assertEqual(seen["values"], "19999")


if __name__ == "__main__":
    if not BROWSER:
        sys.exit(77)
    unittest.main()
