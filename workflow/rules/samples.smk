import csv
from pathlib import Path

from snakemake.exceptions import WorkflowError


def sheet_lines(path):
    """Those that hold something, by their number."""
    try:
        data = Path(path).read_bytes()
        if b"\0" in data:
            raise WorkflowError(f"{path}: it is UTF-16 or a workbook; save it as CSV UTF-8")
        lines = data.decode("utf-8-sig").splitlines()
    except OSError as error:
        raise WorkflowError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise WorkflowError(f"{path}, line {line}: it is not UTF-8, but perhaps Windows-1252; save it as CSV UTF-8") from None
    return {n: line for n, line in enumerate(lines, 1) if not line.startswith("#") and line.strip(" \t,;")}


def swallows_rows(lines, delimiter, width):
    """Whether a quote makes one row of these lines by mistake. A note of several lines is none."""
    try:
        list(csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return True
    return any(line.count(delimiter) >= width - 1 for line in lines[1:])


def sheet_rows(path):
    """The sheet may have tabs, commas or semicolons, as a spreadsheet saved it."""
    numbered = sheet_lines(path)
    numbers, lines = list(numbered), list(numbered.values())
    delimiter = next((mark for mark in "\t,;" if lines and mark in lines[0]), "\t")
    reader = csv.reader(lines, delimiter=delimiter)
    rows, first = [], 0
    for cells in reader:
        rows.append([cell.strip() for cell in cells])
        if reader.line_num > first + 1 and swallows_rows(lines[first : reader.line_num], delimiter, len(rows[0])):
            raise WorkflowError(f"{path}, line {numbers[first]}: a quote is not closed")
        first = reader.line_num
    return rows


def read_samples(path):
    """Each sample's file."""
    rows = sheet_rows(path)
    columns = [name.lower() for name in rows[0]] if rows else []
    if len(rows) < 2 or not {"sample", "file"} <= set(columns):
        raise WorkflowError(f"{path}: it needs the columns sample and file, and a row under them")
    samples = {}
    for cells in rows[1:]:
        row = dict(zip(columns, cells))
        validate(row, "../schemas/samples.schema.yaml")
        if row["sample"] in samples:
            raise WorkflowError(f"{path}: the sample {row['sample']} is listed twice")
        samples[row["sample"]] = row["file"]
    return samples


SAMPLES = read_samples(config["samples"])
