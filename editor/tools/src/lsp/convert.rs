//! Between our paths and byte offsets, and the protocol's URIs and UTF-16 columns.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::language::Script;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// The file that a URI names, if it names one.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.into(),
        Some(_) => (&*path).into(),
        None => format!("//{path}").into(),
    })
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.strip_prefix("//").map_or_else(|| format!("/{}", path.trim_start_matches('/')), String::from);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

/// A position past the end of its line means that end.
pub(super) fn offset(script: &Script, position: Position) -> usize {
    let line = script.line_span(position.line as usize + 1);
    let mut column = 0;
    for (at, letter) in script.text()[line.clone()].char_indices() {
        column += letter.len_utf16();
        if column > position.character as usize {
            return line.start + at;
        }
    }
    line.end
}

pub(super) fn range(script: &Script, span: Range<usize>) -> lsp_types::Range {
    let position = |at: usize| {
        let line = script.line_at(at);
        let column = script.text()[script.line_span(line).start..at].encode_utf16().count();
        Position::new(line as u32 - 1, column as u32)
    };
    lsp_types::Range::new(position(span.start), position(span.end))
}
