"""Small workbooks and Simulink models, written part by part."""

import json
import zipfile
from xml.sax.saxutils import escape

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def relations(**targets):
    entries = (f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f"<Relationships>{''.join(entries)}</Relationships>"


def sheet_xml(rows):
    """A cell is text, or XML if it begins with `<c`."""

    def cell(text):
        return text if text.startswith("<c") else f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    return f"<worksheet><sheetData>{body}</sheetData></worksheet>"


def workbook(path, sheet, strings="", styles=""):
    parts = {
        "_rels/.rels": relations(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": relations(
            worksheet="/xl/sheet.xml", sharedStrings="strings.xml", styles="styles.xml"
        ),
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
        "xl/workbook.xml": '<workbook><sheets><sheet name="Sheet" r:id="worksheet"/></sheets></workbook>',
        "xl/strings.xml": f"<sst>{strings}</sst>",
        "xl/sheet.xml": sheet,
    }
    return write_zip(path, parts)


def entry(kind, **content):
    return {"type": f"sf.req.{kind}", "content": content}


def requirements(rows, pre=("",), post=("",)):
    """A row maps columns such as "preCondition-1" to their text, and other keys of its own to theirs."""

    def header(kind, subjects):
        columns = [entry("ColumnSubHeader", columnId=i, headerExpression=text) for i, text in enumerate(subjects, 1)]
        return entry("ColumnHeader", type=kind, columnSubHeaders=columns)

    def row(number, cells):
        is_column = {key: "-" in key or key in ("summary", "duration") for key in cells}
        columns = [
            entry("RequirementColumn", columnInfo=key, columnValue=cells[key]) for key in cells if is_column[key]
        ]
        others = {"idString": str(number)} | {key: cells[key] for key in cells if not is_column[key]}
        return entry("Requirement", columns=columns, **others)

    return entry(
        "RequirementsTable",
        columnHeaders=[header("preCondition", pre), header("postCondition", post)],
        requirements=[row(number, cells) for number, cells in enumerate(rows, 1)][::-1],
    )


def properties(values):
    return "".join(f'<P Name="{name}">{escape(str(value))}</P>' for name, value in values.items())


def symbol(name, data_type="double", scope="INPUT_DATA", output=False, props=""):
    values = {"scope": scope, "dataType": data_type} | ({"isModelOutput": 1} if output else {})
    return f'<data name="{name}">{properties(values)}<props>{props}</props></data>'


def chart(symbols, table, assumptions=None, **settings):
    block = entry("SpecificationBlock", requirementsTable=table, assumptionsTable=assumptions or requirements([]))
    own = {"name": "Table", "type": "REQUIREMENTS_TABLE_CHART", "saturateOnIntegerOverflow": 1} | settings
    rows = properties({"modelJson": json.dumps({"entries": [block]})})
    return f"<chart>{properties(own)}<reqTable>{rows}</reqTable><Children>{''.join(symbols)}</Children></chart>"


def model(path, *charts, fixed_step="auto"):
    parts = {f"simulink/stateflow/chart_{i}.xml": text for i, text in enumerate(charts)}
    parts["simulink/configSet0.xml"] = f"<ConfigSet>{properties({'FixedStep': fixed_step})}</ConfigSet>"
    return write_zip(path, parts)
