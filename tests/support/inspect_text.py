"""inspect_text.py FILE...: complains of each file in which a name has become more than text.

A file's ending is its format.
"""
import csv
import json
import re
import sys
import xml.etree.ElementTree as xml


def inspect_csv(text):
    rows = list(csv.reader(text.splitlines(keepends=True), strict=True))
    assert all(len(row) == len(rows[0]) for row in rows), "a row has the wrong length"
    assert not any(cell.startswith("=") for row in rows for cell in row), "a cell is a formula"


def inspect_svg(text):
    for element in xml.fromstring(text).iter():
        assert not element.tag.endswith("}b") and "onclick" not in element.attrib, "a name is markup"


def inspect_dot(text):
    bare = re.sub(r'"(\\.|[^"\\])*"', "", text)
    assert "x->y" not in bare and "onclick" not in bare, "a name is a statement"


def inspect_txt(text):
    assert "\n</script>" not in text, "a name begins a line"


for path in sys.argv[1:]:
    try:
        with open(path, encoding="utf-8", newline="") as file:
            content = file.read()
        assert content, "it is empty"
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", content), "it has a control character"
        {"csv": inspect_csv, "svg": inspect_svg, "dot": inspect_dot, "txt": inspect_txt,
         "json": json.loads}[path.rsplit(".", 1)[1]](content)
    except (AssertionError, ValueError, csv.Error, xml.ParseError) as fault:
        print(f"{path}: {fault}")
