# Writes the files in this folder. Needs LibreOffice, pandoc, qpdf, openpyxl, XlsxWriter and ReportLab.
import datetime, pathlib, shutil, subprocess, tempfile

import openpyxl, xlsxwriter
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer

MEMO = """# Ferry review

## Summary

The route carried 48,200 passengers.[^1] See the [timetable](https://example.com/times).

**Verdict:** keep

- Winter sailings
- Summer sailings

## Costs

| Item | Cost |
|---|--:|
| Fuel | $900 |
| Crew | $600 |
| Total | $1,400 |

The fare is 37^2^ euros, and [was 9,999]{.deletion author="Editor"} stays.

[^1]: Counted at 316 sailings.
"""


def convert(source, name):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["soffice", "--headless", "--convert-to", name.split(".")[1], "--outdir", folder, source], check=True)
        shutil.move(next(pathlib.Path(folder).iterdir()), name)


subprocess.run(["pandoc", "-o", "pandoc.docx"], input=MEMO.encode(), check=True)
convert("pandoc.docx", "libreoffice.docx")
convert("pandoc.docx", "libreoffice.pdf")

style = getSampleStyleSheet()["Normal"]
pages = ["The route carried 48,200 passengers.", "The fare is 37<super>2</super> euros. This is a draft."]
SimpleDocTemplate("reportlab.pdf").build([Paragraph(pages[0], style), PageBreak(), Paragraph(pages[1], style)])
SimpleDocTemplate("blank.pdf").build([Spacer(1, 1)])
subprocess.run(["qpdf", "--encrypt", "secret", "secret", "256", "--", "reportlab.pdf", "password.pdf"], check=True)

HEADER = ["Route", "Trips", "Fare", "Takings", "Day", "Leaves", "Load"]
ROWS = [
    ["Mull", 3, 0.1, "=C4*D4", datetime.date(2027, 3, 1), datetime.time(7, 30), 0.625],
    ["Iona", 4, 12.5, 55, datetime.date(2027, 3, 2), datetime.time(18, 0), 0.4],
]
book = openpyxl.Workbook()
book.active.title, book.active.sheet_state = "Old", "hidden"
book.active.append(["Passengers", 77777])
sheet = book.create_sheet("Sailings")
for row in [["Sailings in March"], [], [None, *HEADER], *[[None, *row] for row in ROWS]]:
    sheet.append(row)
sheet["H4"].number_format = "0.0%"
notes = book.create_sheet("Year end")
for row in [["In thousands"], ["Route", "Passengers"], ["Mull", 1340], ["Iona", "=1/0"]]:
    notes.append(row)
book.active = 1
book.save("openpyxl.xlsx")
convert("openpyxl.xlsx", "libreoffice.xlsx")

with xlsxwriter.Workbook("xlsxwriter.xlsx", {"date_1904": True}) as book:
    sheet = book.add_worksheet("Sailings")
    formats = {datetime.date: book.add_format({"num_format": "d mmm yyyy"}), datetime.time: book.add_format({"num_format": "h:mm"})}
    sheet.write_row(0, 0, ["Printed", "today"])
    sheet.write_row(2, 1, HEADER)
    for index, row in enumerate(ROWS):
        for column, value in enumerate(row):
            sheet.write(3 + index, 1 + column, value, formats.get(type(value)))
    sheet.write_formula("E4", "=C4*D4", None, 3 * 0.1)
