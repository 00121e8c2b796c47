//! Numbers as spreadsheets write them in different countries.

use unicode_normalization::UnicodeNormalization;

use crate::value::Value;

/// What may stand between groups of three digits, whatever the decimal mark.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The number that a cell holds if this is the decimal mark. A code such as `007` is none.
pub(super) fn read(cell: &str, decimal_mark: char) -> Option<Value> {
    let other_mark = if decimal_mark == '.' { ',' } else { '.' };
    let unsigned = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
    let sign = if cell.starts_with(['-', '−']) { "-" } else { "" };
    let (whole, rest) = unsigned.split_at(unsigned.find([decimal_mark, 'e', 'E']).unwrap_or(unsigned.len()));
    let groups: Vec<&str> = whole.split(|mark| mark == other_mark || GROUP_MARKS.contains(&mark)).collect();
    let are_thousands = |later: &[&str]| (1..=3).contains(&groups[0].len()) && later.iter().all(|it| it.len() == 3);
    let digits = groups.concat();
    let is_number = digits.bytes().all(|digit| digit.is_ascii_digit())
        && (groups.len() == 1 || are_thousands(&groups[1..]))
        && !(digits.len() > 1 && digits.starts_with('0'));
    let plain = format!("{sign}{digits}{}", rest.replacen(decimal_mark, ".", 1));
    match rest {
        _ if !is_number => None,
        "" => plain.parse().ok().map(Value::Int),
        _ => plain.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float),
    }
}

/// The decimal mark of some cells, if there is one that only numbers written with it show.
pub(super) fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let shows = |mark, other| cells.clone().any(|cell| read(cell, mark).is_some() && read(cell, other).is_none());
    match (shows('.', ','), shows(',', '.')) {
        (true, false) => Some('.'),
        (false, true) => Some(','),
        _ => None,
    }
}

/// Whether a cell shows a number as only a cell format writes it: `$15`, `15%`, `(3)`, `3-` or in full-width digits.
pub(super) fn is_formatted(cell: &str) -> bool {
    let plain: String = cell.nfkc().collect();
    let bare = plain.trim_matches(|mark| "$€£¥₹%()-− ".contains(mark));
    bare != cell && (read(bare, '.').is_some() || read(bare, ',').is_some())
}
