//! Writes a PO file in gettext's own layout, so that a file which goes back and forth to Poedit changes little.

use std::fmt::{self, Display, Formatter};

use super::{Entry, PoFile};

/// The longest line that gettext writes.
const WIDTH: usize = 79;

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t")
}

/// A keyword and its text, broken after each line end, and between words where it is long.
pub(super) fn field_lines(keyword: &str, text: &str) -> Vec<String> {
    let whole = format!("{keyword} \"{}\"", escape(text));
    if whole.chars().count() <= WIDTH && text.split_inclusive('\n').count() <= 1 {
        return vec![whole];
    }
    let mut lines = vec![format!("{keyword} \"\"")];
    for paragraph in text.split_inclusive('\n').map(escape) {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && line.chars().count() + word.chars().count() + 2 > WIDTH {
                lines.push(format!("\"{}\"", std::mem::take(&mut line)));
            }
            line.push_str(word);
        }
        lines.push(format!("\"{line}\""));
    }
    lines
}

fn write_comments(f: &mut Formatter, mark: &str, comments: &[String]) -> fmt::Result {
    let mut lines = comments.iter().flat_map(|comment| comment.split(['\n', '\r']));
    lines.try_for_each(|line| writeln!(f, "{}", format!("{mark} {line}").trim_end()))
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_comments(f, "#", &self.comments)?;
        write_comments(f, "#.", &self.notes)?;
        write_comments(f, "#:", &self.references)?;
        if !self.flags.is_empty() {
            writeln!(f, "#, {}", self.flags.join(", "))?;
        }
        write_comments(f, if self.is_obsolete { "#~|" } else { "#|" }, &self.previous)?;
        let mut lines = Vec::new();
        lines.extend(self.context.iter().flat_map(|context| field_lines("msgctxt", context)));
        lines.extend(field_lines("msgid", &self.id));
        lines.extend(self.plural.iter().flat_map(|plural| field_lines("msgid_plural", plural)));
        for form in 0..self.translations.len().max(1) {
            let keyword = if self.plural.is_some() { format!("msgstr[{form}]") } else { "msgstr".into() };
            lines.extend(field_lines(&keyword, self.translations.get(form).map_or("", String::as_str)));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}{line}", if self.is_obsolete { "#~ " } else { "" }))
    }
}

impl Display for PoFile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.header.fmt(f)?;
        for entry in &self.entries {
            write!(f, "\n{entry}")?;
        }
        if !self.closing_comments.is_empty() {
            writeln!(f)?;
        }
        write_comments(f, "#", &self.closing_comments)
    }
}
