//! What typing code needs beyond typing prose: indentation, and commands on whole lines.

use std::{any::TypeId, ops::Range};

use egui::{
    TextBuffer,
    text::{CCursor, CCursorRange, CharIndex},
};

const INDENT: &str = "    ";

/// A script's text, which indents as it is typed in.
pub(super) struct Source {
    pub text: String,
}

/// A change to each of the selected lines.
#[derive(Clone, Copy)]
pub(super) enum LineCommand {
    Indent,
    Outdent,
    ToggleComment,
}

/// The byte of a text that a cursor is before.
pub(super) fn byte_at(text: &str, cursor: CCursor) -> usize {
    text.byte_index_from_char_index(cursor.index).into()
}

/// The cursor before a byte. The byte may have been noted in an older text, and so be anywhere.
pub(super) fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(byte)].chars().count())
}

impl Source {
    fn byte(&self, cursor: CCursor) -> usize {
        byte_at(&self.text, cursor)
    }

    pub fn selection(&self, span: Range<usize>) -> CCursorRange {
        CCursorRange::two(cursor_at(&self.text, span.start), cursor_at(&self.text, span.end))
    }

    fn line_start(&self, byte: usize) -> usize {
        self.text[..byte].rfind('\n').map_or(0, |at| at + 1)
    }

    /// Changes the lines that a selection touches, and gives what is to be selected then.
    pub fn change_lines(&mut self, selection: CCursorRange, command: LineCommand) -> CCursorRange {
        let [first, last] = selection.sorted_cursors().map(|cursor| self.byte(cursor));
        // A selection of whole lines ends at the start of the next.
        let last = if self.text[first..last].ends_with('\n') { last - 1 } else { last };
        let (start, end) =
            (self.line_start(first), self.text[last..].find('\n').map_or(self.text.len(), |at| last + at));
        let lines = || self.text[start..end].split('\n');
        let are_comments = lines().map(str::trim_start).all(|line| line.is_empty() || line.starts_with("//"));
        let change = |line: &str| {
            let (margin, words) = line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
            match command {
                _ if words.is_empty() => line.into(),
                LineCommand::Indent => format!("{INDENT}{line}"),
                LineCommand::Outdent if line.starts_with('\t') => line[1..].into(),
                LineCommand::Outdent => line[margin.len().min(INDENT.len())..].into(),
                LineCommand::ToggleComment if are_comments => {
                    format!("{margin}{}", words.strip_prefix("// ").or(words.strip_prefix("//")).unwrap_or(words))
                }
                LineCommand::ToggleComment => format!("{margin}// {words}"),
            }
        };
        let changed = lines().map(change).collect::<Vec<String>>().join("\n");
        self.text.replace_range(start..end, &changed);
        let end = start + changed.len();
        self.selection(if selection.is_empty() { end..end } else { start..end })
    }
}

impl TextBuffer for Source {
    fn insert_text_at(&mut self, cursor: &mut CCursor, typed: &str, _: usize) {
        let at = self.byte(*cursor);
        let before = &self.text[self.line_start(at)..at];
        let margin = &before[..before.len() - before.trim_start_matches([' ', '\t']).len()];
        let inserted = match typed {
            "\n" if before.trim_end().ends_with(['{', '[', '(']) => format!("\n{margin}{INDENT}"),
            "\n" => format!("\n{margin}"),
            "\t" => INDENT.into(),
            "}" | "]" | ")" if before == margin && margin.ends_with(INDENT) => {
                *cursor = self.delete_selected_ccursor_range([*cursor - INDENT.len(), *cursor]);
                typed.into()
            }
            _ => typed.replace("\r\n", "\n"),
        };
        cursor.index += self.insert_text(&inserted, cursor.index);
    }

    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        self.text.insert_text(text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.text.delete_char_range(range);
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
