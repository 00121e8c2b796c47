//! A CSV file as a list of maps, by the names in its header.

use super::numbers;
use crate::{problem::Problem, value::Value};

const SEPARATORS: [u8; 4] = *b"|\t;,";

/// What a spreadsheet writes for a formula that has failed.
const FORMULA_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What R, Python and databases write where a number is missing or could not be worked out.
const MISSING_NUMBERS: [&str; 8] = ["nan", "na", "n/a", "null", "inf", "-inf", "infinity", "-infinity"];

#[derive(Debug, thiserror::Error)]
enum TableError {
    #[error("a quotation mark is not closed")]
    OpenQuote,
    #[error("two columns are called {0:?}; give each a name of its own")]
    SameName(String),
    #[error(
        "column {column} holds {cell:?} and has no name; name it in the header, or put quotation marks around a cell that holds the separator"
    )]
    Unnamed { column: usize, cell: String },
    #[error(
        "{0:?} may have a decimal mark or a thousands mark; leave out the thousands mark, or add a 0 to the decimals"
    )]
    AmbiguousNumber(String),
    #[error("{0:?} is a number in a format for display; give its column the plain number format, and save again")]
    FormattedNumber(String),
    #[error("a formula has failed with {0}")]
    FailedFormula(String),
    #[error("{0:?} stands in a column of numbers; type a number, or leave the cell empty")]
    MissingNumber(String),
    #[error("the file is empty; a table begins with a row of names")]
    Empty,
}

/// A row that is not empty.
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

pub(super) fn parse(file: &str, text: &str) -> Result<Value, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    read_table(&text).map_err(|(line, error)| Problem::error(file, format!("line {line}"), error.to_string()))
}

fn read_rows(text: &str, separator: u8) -> Vec<Row> {
    let mut format = csv::ReaderBuilder::new();
    let reader = format.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // A flexible reader of text that is in memory cannot fail.
    let rows = reader.into_records().flatten().map(|record| {
        // A record's position is that of the blank lines before it.
        let (line, start) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank_lines = text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        Row { line: line + blank_lines, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    });
    // Excel may name the separator on a line of its own, and a table from a chat comes in a Markdown fence.
    let is_wrapping = |row: &Row| {
        (row.line == 1 && text.starts_with("sep=")) || (row.cells.len() == 1 && row.cells[0].starts_with("```"))
    };
    rows.filter(|row| row.filled() > 0 && !is_wrapping(row)).collect()
}

/// The place of the header: the first row that is not a title, which has one cell only.
fn header_index(rows: &[Row]) -> usize {
    rows.iter().position(|row| row.filled() > 1).unwrap_or(0)
}

/// The separator that cuts the most rows into as many cells as the header has, and the rows that it gives.
fn split(text: &str) -> (u8, Vec<Row>) {
    let score = |rows: &[Row]| {
        let width = rows.get(header_index(rows)).map_or(0, |header| header.cells.len());
        // Most rows of a table are cut. A single column may still have a comma in a few cells.
        let is_cut = 2 * rows.iter().filter(|row| row.cells.len() > 1).count() >= rows.len();
        if width > 1 && is_cut { (rows.iter().filter(|row| row.cells.len() == width).count(), width) } else { (0, 0) }
    };
    let candidates = SEPARATORS.into_iter().map(|separator| (separator, read_rows(text, separator)));
    candidates.max_by_key(|(_, rows)| score(rows)).unwrap_or_default()
}

fn read_table(text: &str) -> Result<Value, (usize, TableError)> {
    let (separator, rows) = split(text);
    // A quotation mark that is left open swallows the rest of the file, and so any row that is added to it.
    if read_rows(&format!("{text}\nend"), separator).len() == rows.len() {
        return Err((rows.last().map_or(1, |row| row.line), TableError::OpenQuote));
    }
    let Some((header, body)) = rows[header_index(&rows)..].split_first() else {
        return Err((1, TableError::Empty));
    };
    let names = &header.cells;
    if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| !name.is_empty() && names[..*at].contains(name))
    {
        return Err((header.line, TableError::SameName(name.clone())));
    }
    let cells = body.iter().flat_map(|row| &row.cells).map(String::as_str);
    // Spreadsheets separate by commas only where the decimal mark is a point.
    let decimal_mark = if separator == b',' { Some('.') } else { numbers::decimal_mark(cells) };
    // Among words, "$15" may well be meant as it is written.
    let is_numeric = |at: usize| {
        let cells = body.iter().filter_map(|row| row.cells.get(at));
        let mut cells = cells.filter(|cell| !cell.is_empty() && !is_missing_number(cell)).peekable();
        cells.peek().is_some()
            && cells.all(|cell| {
                numbers::is_formatted(cell) || ['.', ','].iter().any(|mark| numbers::read(cell, *mark).is_some())
            })
    };
    let numeric_columns: Vec<bool> = (0..names.len()).map(is_numeric).collect();
    let read_row = |row: &Row| {
        let is_unnamed = |at: usize| names.get(at).is_none_or(String::is_empty);
        if let Some((at, cell)) = row.cells.iter().enumerate().find(|(at, cell)| !cell.is_empty() && is_unnamed(*at)) {
            return Err(TableError::Unnamed { column: at + 1, cell: cell.clone() });
        }
        let columns = names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let entries = columns.map(|(at, name)| {
            Ok((
                name.as_str(),
                read_cell(row.cells.get(at).map_or("", String::as_str), decimal_mark, numeric_columns[at])?,
            ))
        });
        entries.collect::<Result<_, _>>().map(Value::Map)
    };
    body.iter().map(|row| read_row(row).map_err(|error| (row.line, error))).collect::<Result<_, _>>().map(Value::List)
}

fn is_missing_number(cell: &str) -> bool {
    MISSING_NUMBERS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn read_cell(cell: &str, decimal_mark: Option<char>, is_among_numbers: bool) -> Result<Value, TableError> {
    let number = match (numbers::read(cell, '.'), numbers::read(cell, ',')) {
        (Some(with_point), Some(with_comma)) if with_point != with_comma => match decimal_mark {
            Some(mark) => Some(if mark == '.' { with_point } else { with_comma }),
            None => return Err(TableError::AmbiguousNumber(cell.into())),
        },
        // Where points mark decimals, "3,4" is more likely a pair than a number.
        (None, Some(_)) if decimal_mark == Some('.') => None,
        (with_point, with_comma) => with_point.or(with_comma),
    };
    if let Some(number) = number {
        return Ok(number);
    }
    Ok(match cell {
        _ if is_among_numbers && numbers::is_formatted(cell) => return Err(TableError::FormattedNumber(cell.into())),
        _ if is_among_numbers && is_missing_number(cell) => return Err(TableError::MissingNumber(cell.into())),
        _ if FORMULA_ERRORS.contains(&cell) => return Err(TableError::FailedFormula(cell.into())),
        "" => Value::Unit,
        _ if cell.eq_ignore_ascii_case("true") => Value::Bool(true),
        _ if cell.eq_ignore_ascii_case("false") => Value::Bool(false),
        _ => cell.into(),
    })
}
