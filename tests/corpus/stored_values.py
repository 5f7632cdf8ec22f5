"""Prints a workbook's stored values as JSON, read by openpyxl: {sheet: {cell: value}}."""
import datetime
import json
import sys
import warnings

import openpyxl
from openpyxl.utils.datetime import to_excel

warnings.simplefilter("ignore")
book = openpyxl.load_workbook(sys.argv[1], data_only=True)


def plain(value):
    if isinstance(value, (datetime.datetime, datetime.time, datetime.timedelta)):
        iso = value.isoformat() if isinstance(value, datetime.datetime) else None
        return {"iso": iso, "serial": to_excel(value, book.epoch)}
    return value


json.dump(
    {
        sheet.title: {cell.coordinate: plain(cell.value) for row in sheet.iter_rows() for cell in row if cell.value is not None}
        for sheet in book.worksheets
    },
    sys.stdout,
)
