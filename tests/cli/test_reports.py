"""The JUnit, SARIF and HTML reports of `scruple check`, and `scruple help`."""

import hashlib
import json
import re
import xml.etree.ElementTree as ET
from html.parser import HTMLParser

from small_specs import tables
from support import EXAMPLES, ROOT, ScrupleTest, check, scruple, verdicts

FAULTY = EXAMPLES / "safety-injection-faulty.md"

MARKUP = "<script>alert(1)</script>\n\n[x](javascript:alert(2))\n\n" + tables(
    ("Input | Type | Description", "x | 0..9 | <img src=x onerror=alert(3)>"),
    ("Output | Type", "y | bool"),
    ("ID | Condition | y", '<b a="&">\x01\uffff{0} | x < 5 | true', "]]> | x > 2 | false"),
)


def report(kind, *paths):
    return scruple("check", "--format", kind, *paths).stdout


class JUnit(ScrupleTest):
    def test_a_case_for_each_check_and_an_error_for_a_refused_file(self):
        checked, refused = ET.fromstring(report("junit", FAULTY, self.write("empty.md", "No table.")))
        failures = {case.get("name"): case.find("failure") for case in checked.iter("testcase")}
        self.assertEqual(
            {name: verdict == "violated" for name, verdict in verdicts(check(FAULTY)).items()},
            {name: failure is not None for name, failure in failures.items()},
        )
        self.assertEqual(
            (str(len(failures)), "3", "0"), (checked.get("tests"), checked.get("failures"), checked.get("errors"))
        )
        self.assertIn("Rows O1 and O3", failures["disjoint:tOverridden"].get("message"))
        self.assertIn("no-table", refused.find("testcase/error").text)

    def test_markup_in_a_cell_stays_text(self):
        failure = ET.fromstring(report("junit", self.write("a&b.md", MARKUP))).find(".//failure")
        self.assertIn('Rows <b a="&">', failure.get("message"))


class Sarif(ScrupleTest):
    def results(self, path):
        (run,) = json.loads(report("sarif", path))["runs"]
        for result in run["results"]:
            self.assertEqual(result["ruleId"], run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"])
        return run["results"]

    def test_a_result_for_each_finding_at_its_rows(self):
        results = self.results(EXAMPLES / "flight-procedure.md")
        self.assertEqual(["disjoint", "disjoint", "coverage"], [result["ruleId"] for result in results])
        lines = [
            [place["physicalLocation"]["region"]["startLine"] for place in result["relatedLocations"]]
            for result in results
        ]
        self.assertEqual([[], [27, 30], [29, 30]], sorted(lines))

    def test_fingerprints_outlast_other_edits(self):
        moved = self.write(
            FAULTY.name, "A new preface.\n\n" + FAULTY.read_text(encoding="utf-8").replace("<= 10", "<= 20")
        )
        before, after = (
            [result["partialFingerprints"]["scruple/v1"] for result in self.results(path)] for path in (FAULTY, moved)
        )
        self.assertEqual(before, after)
        self.assertEqual(3, len(set(before)))

    def test_paths_and_braces_are_escaped(self):
        result = self.results(self.write("two words.md", MARKUP))[-1]
        self.assertTrue(
            result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].endswith("/two%20words.md")
        )
        self.assertIn("{{0}}", result["message"]["text"])

    def test_a_cell_makes_no_link(self):
        result = self.results(self.write("link.md", MARKUP.replace("]]>", r"[see]\(elsewhere)")))[-1]
        self.assertIn("[see] (elsewhere)", result["message"]["text"])


class Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))


class Html(ScrupleTest):
    def test_it_has_the_hash_the_assumptions_and_the_faulty_cells(self):
        page = report("html", FAULTY)
        self.assertIn(hashlib.sha256(FAULTY.read_bytes()).hexdigest(), page)
        self.assertIn("Assumption Smooth", page)
        self.assertEqual(2, page.count("<figure><svg"))
        marked = re.findall(r'class="at-fault">([^<]*)<', page)
        self.assertEqual(
            [
                "@T(mBlock = On) WHEN mReset = Off",
                "@C(mBlock) WHEN mWaterPres &gt; 3000",
                "cSafetyInjection",
                "not tOverridden",
            ],
            marked,
        )

    def test_a_figure_that_is_too_large_leaves_the_others_with_their_captions(self):
        inputs = ("Input | Type", *(f"x{number} | bool" for number in range(90)))
        classes = ("Mode class | Modes | Initial", "door | Shut, Open | Shut", "lamp | Dark, Lit | Dark")
        header = "Old mode | Condition | New mode"
        spec = tables(inputs, classes, (header, "Shut | x0 | Open"), (header, "Dark | x1 | Lit"))
        graph, door, lamp = re.findall(r"<figure>(.*?)</figure>", report("html", self.write("a.md", spec)), re.DOTALL)
        self.assertRegex(graph, r"^<figcaption>.*too large")
        self.assertRegex(door, r"(?s)^<svg.*Shut.*</svg>\n<figcaption>The modes of door")
        self.assertRegex(lamp, r"(?s)^<svg.*Dark.*</svg>\n<figcaption>The modes of lamp")

    def test_every_link_stays_within_the_page(self):
        tags = Elements(report("html", FAULTY, EXAMPLES / "heater.md", self.write("markup.md", MARKUP))).tags
        targets = {"#" + attributes["id"] for _, attributes in tags if "id" in attributes}
        self.assertLessEqual({attributes["href"] for _, attributes in tags if attributes.get("href")}, targets)
        self.assertFalse({"script", "img", "link", "b"} & {tag for tag, _ in tags})

    def test_every_lane_of_a_timeline_spans_all_steps(self):
        for timeline in re.findall(r'<table class="timeline">.*?</table>', report("html", FAULTY), re.DOTALL):
            rows = [Elements(row).tags for row in timeline.split("<tr>")[1:]]
            self.assertEqual(1, len({sum(int(attributes.get("colspan", 1)) for _, attributes in row) for row in rows}))


class Help(ScrupleTest):
    def topics(self):
        return re.findall(r"^  (\S+)", scruple("help").stdout, re.MULTILINE)

    def test_every_check_and_warning_has_a_topic(self):
        source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.c"))
        codes = set(re.findall(r'diagnose_warning\([^"(;]*"([a-z-]+)"', source))
        kinds = {name.partition(":")[0] for name in verdicts(check(FAULTY)) | verdicts(check(EXAMPLES / "heater.md"))}
        self.assertGreater(len(codes), 5)
        self.assertEqual(set(), (codes | kinds) - set(self.topics()))

    def test_each_example_shows_its_topic(self):
        shown = 0
        for topic in self.topics():
            for example in re.findall(r"```markdown\n(.*?)```", scruple("help", topic).stdout, re.DOTALL):
                found = check(self.write("example.md", example), "--determined", "--thorough")
                violated = [
                    name.partition(":")[0] for name, verdict in verdicts(found).items() if verdict == "violated"
                ]
                self.assertIn(topic, violated + [each["code"] for each in found["diagnostics"]])
                shown += 1
        self.assertGreaterEqual(shown, 20)

    def test_a_whole_id_finds_its_kind_and_a_near_miss_is_corrected(self):
        self.assertEqual(scruple("help", "coverage").stdout, scruple("help", "coverage:lamp").stdout)
        done = scruple("help", "covrage")
        self.assertEqual(2, done.returncode)
        self.assertIn("did you mean `coverage`", done.stderr)
