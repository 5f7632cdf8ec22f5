"""Prints a document's paragraphs as python-docx and lxml read them, with tracked changes accepted."""
import json
import re
import sys

import docx
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

document = docx.Document(sys.argv[1])
body = document.element.body
tables = body.xpath(".//w:tbl")
MARKS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n"}


def describe(element):
    nodes = element.xpath(".//w:r[not(ancestor::w:del or ancestor::w:txbxContent or w:rPr/w:vanish)]/*")
    text = "".join(
        node.text or "" if node.tag == qn("w:t")
        else "\f" if node.get(qn("w:type")) == "page"
        else MARKS.get(node.tag, "")
        for node in nodes
    )
    style = Paragraph(element, document).style.name
    heading = re.fullmatch(r"Heading (\d)", style)
    listed = element.xpath("w:pPr/w:numPr[w:numId/@w:val != '0']")
    cell = next(element.iterancestors(qn("w:tc")), None)
    row = None if cell is None else cell.getparent()
    return {
        "text": text,
        "style": style,
        "heading": heading and int(heading[1]),
        "level": int((element.xpath("w:pPr/w:numPr/w:ilvl/@w:val") or [0])[0]) + 1 if listed else None,
        "cell": None if cell is None else {
            "table": tables.index(row.getparent()) + 1,
            "row": row.getparent().tr_lst.index(row) + 1,
            "column": row.tc_lst.index(cell) + 1,
        },
    }


json.dump([describe(each) for each in body.xpath(".//w:p[not(ancestor::w:txbxContent)]")], sys.stdout)
