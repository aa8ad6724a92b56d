"""Makes the files in this folder. Needs xlwt, odfpy and msoffcrypto-tool, which no test does."""

import io
from datetime import date, datetime, time, timedelta
from pathlib import Path

import xlwt
from msoffcrypto.format.ooxml import OOXMLFile
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from xlsxwriter import Workbook

HERE = Path(__file__).parent
# From cell B3, on the second sheet.
RESULTS = [
    ["Date", "Side 1", "Side 2", "Score", "Note"],
    [date(2026, 3, 7), "Аня", "Boris", time(6, 12), 7.5],
    [datetime(2026, 3, 14, 21, 30), "Аня", 7, timedelta(hours=24, minutes=2), None],
]
FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd h:mm", time: "h:mm", timedelta: "[h]:mm"}
CELLS = [
    (row, column, value)
    for row, cells in enumerate(RESULTS, 2)
    for column, value in enumerate(cells, 1)
    if value is not None
]


def make_xlsx():
    with Workbook(HERE / "results.xlsx") as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Игры")
        for row, column, value in CELLS:
            shown = book.add_format({"num_format": FORMATS.get(type(value), "General")})
            sheet.write(row, column, value, shown)
    with (HERE / "password.xlsx").open("wb") as out:
        OOXMLFile(io.BytesIO((HERE / "results.xlsx").read_bytes())).encrypt("kozel", out)


def make_xls():
    book = xlwt.Workbook()
    book.add_sheet("Empty")
    sheet = book.add_sheet("Игры")
    for row, column, value in CELLS:
        shown = xlwt.easyxf(num_format_str=FORMATS.get(type(value), "General"))
        stored = value / timedelta(1) if isinstance(value, timedelta) else value
        sheet.write(row, column, stored, shown)
    book.save(HERE / "results.xls")


def ods_cell(value):
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, time):
        return TableCell(valuetype="time", timevalue=f"PT{value:%HH%MM%SS}")
    if isinstance(value, timedelta):
        hours, minutes = divmod(value // timedelta(minutes=1), 60)
        return TableCell(valuetype="time", timevalue=f"PT{hours}H{minutes:02}M00S")
    if isinstance(value, str):
        cell = TableCell(valuetype="string")
        cell.addElement(P(text=value))
        return cell
    return TableCell() if value is None else TableCell(valuetype="float", value=value)


def make_ods(name, rows):
    """Each row is its cells and how often it repeats. LibreOffice pads to the sheet's edges."""
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Игры")
    for cells, repeats in rows:
        row = TableRow(numberrowsrepeated=repeats)
        for cell in cells:
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(Table(name="Empty"))
    book.spreadsheet.addElement(sheet)
    book.save(HERE / name)


def blank(columns):
    return TableCell(numbercolumnsrepeated=columns)


if __name__ == "__main__":
    make_xlsx()
    make_xls()
    filled = [([blank(1), *map(ods_cell, cells), blank(16378)], 1) for cells in RESULTS]
    make_ods("results.ods", [([blank(16384)], 2), *filled, ([blank(16384)], 2**20 - 5)])
    ones = TableCell(valuetype="float", value=1, numbercolumnsrepeated=16384)
    make_ods("repeated.ods", [([ones], 2**20)])
