"""Workbooks with what Arcani never writes: formats, merged cells and several sheets."""

import datetime
import io
from typing import NamedTuple

import openpyxl
from odf import opendocument, table, text

from arcani.formats.source import Source


class Percent(NamedTuple):
    """A number that the spreadsheet shows as a percentage."""

    value: float


class Merged(NamedTuple):
    """The first cell of several. Give None for each of the others."""

    value: object
    down: int = 1
    across: int = 1


class Hidden(list):
    """A row that is hidden."""


def xlsx(*sheets, hidden=(), hidden_column=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet{index + 1}")
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        if hidden_column:
            sheet.column_dimensions[hidden_column].hidden = True
        for row, values in enumerate(rows, 1):
            if isinstance(values, Hidden):
                sheet.row_dimensions[row].hidden = True
            for column, value in enumerate(values, 1):
                if isinstance(value, Percent):
                    sheet.cell(row, column, value.value).number_format = "0.00%"
                elif isinstance(value, Merged):
                    sheet.cell(row, column, value.value)
                    last = (row + value.down - 1, column + value.across - 1)
                    sheet.merge_cells(None, row, column, *last)
                elif value is not None:
                    sheet.cell(row, column, value)
    data = io.BytesIO()
    book.save(data)
    return Source("book.xlsx", data.getvalue())


def ods(*sheets, hidden_column=None):
    book = opendocument.OpenDocumentSpreadsheet()
    for index, rows in enumerate(sheets):
        sheet = table.Table(name=f"Sheet{index + 1}")
        if hidden_column:
            sheet.addElement(table.TableColumn(numbercolumnsrepeated=ord(hidden_column) - ord("A")))
            sheet.addElement(table.TableColumn(visibility="collapse"))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            if isinstance(values, Hidden):
                row.setAttribute("visibility", "filter")
            for value in values:
                row.addElement(_ods_cell(value))
        book.spreadsheet.addElement(sheet)
    data = io.BytesIO()
    book.save(data)
    return Source("book.ods", data.getvalue())


def _ods_cell(value):
    match value:
        case None:
            return table.TableCell()
        case Merged(first, down, across):
            cell = _ods_cell(first)
            cell.setAttribute("numberrowsspanned", down)
            cell.setAttribute("numbercolumnsspanned", across)
            return cell
        case Percent(number):
            return table.TableCell(valuetype="percentage", value=number)
        case int() | float():
            return table.TableCell(valuetype="float", value=value)
        case datetime.date():
            return table.TableCell(valuetype="date", datevalue=value.isoformat())
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell
