//! The paths in data files and translations.

use super::Relinker;
use crate::{
    files::{asset_kind, locale_code},
    json,
    schema::Link,
    translation::with_whole_tags,
};

impl Relinker<'_> {
    /// The new bytes of a data file or a translation, if it changes.
    pub(super) fn text_file(&self, path: &str) -> Option<Vec<u8>> {
        let old = str::from_utf8(self.document.asset(path)?).ok()?;
        if locale_code(path).is_some() {
            return self.icons(&with_whole_tags(old)).map(String::into_bytes);
        }
        let new = if asset_kind(path) == Some(Link::Data) { self.data(path, old) } else { old.into() };
        let new = self.icons(&new).unwrap_or(new);
        (new != old).then(|| new.into())
    }

    /// A data file's text with each string or cell that is an old path replaced. All else stays as it is written.
    fn data(&self, path: &str, text: &str) -> String {
        let is_table = !path.to_ascii_lowercase().ends_with(".json");
        let in_table = |part: &str| -> String {
            let cell = |cell: &str| {
                let value = cell.trim_matches([',', ';', '\t', '\r', '\n', ' ', '\u{feff}']);
                // A cell with a separator in it needs quotes.
                let quoted = |new: String| if new.contains([',', ';']) { format!("\"{new}\"") } else { new };
                self.path(value).map_or_else(|| cell.into(), |new| cell.replacen(value, &quoted(new), 1))
            };
            part.split_inclusive([',', ';', '\t', '\r', '\n']).map(cell).collect()
        };
        // In a table, every second part is outside the quotes.
        let part = |(index, part): (usize, &str)| match is_table && index.is_multiple_of(2) {
            true => in_table(part),
            false => self.path(json::unescaped(part).as_deref().unwrap_or(part)).unwrap_or_else(|| part.into()),
        };
        text.split('"').enumerate().map(part).collect::<Vec<_>>().join("\"")
    }
}
