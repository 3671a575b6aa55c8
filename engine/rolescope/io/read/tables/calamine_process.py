"""A script that turns an xls, xlsb or ods workbook on standard input into JSON rows by sheet.

A damaged or inflated workbook can make calamine abort, so it runs in a process of its own.
Its argument is the most bytes of memory that it may take.
"""

import io
import json
import sys
from contextlib import suppress

if __name__ == "__main__":
    from python_calamine import CalamineWorkbook

    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]),) * 2)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {title: book.get_sheet_by_name(title).to_python(False) for title in book.sheet_names}
    sys.stdout.write(json.dumps(sheets, default=str))
