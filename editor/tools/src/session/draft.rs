//! Typing in a script.
//!
//! Typing is a gesture, like a drag. While it goes on the text is a draft, which the game does not see: half a line
//! would fail. When it ends, the draft becomes one edit.

use std::sync::Arc;

use ledge_engine::project::{Edit, Problem, json};

use super::Session;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A script as it is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The script's path.
    pub path: String,
    /// What its file would hold.
    pub bytes: Arc<[u8]>,
}

impl Session {
    /// The script that is being typed in, if the document does not have its text yet.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// The paths of the files that have changes to save, the draft's included.
    pub fn unsaved(&self) -> Vec<String> {
        let mut paths = self.document.unsaved();
        paths.extend(self.draft.as_ref().map(|draft| draft.path.clone()).filter(|path| !paths.contains(path)));
        paths
    }

    fn script_bytes(&self, path: &str) -> Option<&Arc<[u8]>> {
        let drafted = self.draft.as_ref().filter(|draft| draft.path == path);
        drafted.map(|draft| &draft.bytes).or(self.document.asset(path))
    }

    /// A script's text as far as it has been typed, with plain line ends.
    pub fn script_text(&self, path: &str) -> Option<Result<String, Problem>> {
        Some(json::text(path, self.script_bytes(path)?).map(|text| text.replace("\r\n", "\n")))
    }

    /// Takes a script's text after a keystroke. The file keeps its kind of line end, and any byte-order mark.
    pub fn type_script(&mut self, path: &str, text: &str) {
        if self.draft.as_ref().is_some_and(|draft| draft.path != path) {
            self.end_gesture();
        }
        let old = self.document.asset(path).map_or(&[][..], |bytes| bytes);
        let mark = if old.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let new = format!("{mark}{}", text.replace('\n', line_end));
        self.draft = (new.as_bytes() != old).then(|| Draft { path: path.into(), bytes: new.as_bytes().into() });
    }

    /// Makes an edit of the draft. If that is refused, the draft stays.
    pub(super) fn apply_draft(&mut self) {
        if let Some(draft) = self.draft.take()
            && !self.edit(&format!("Edit {}", draft.path), [Edit::Asset(draft.path.clone(), Some(draft.bytes.clone()))])
        {
            self.draft = Some(draft);
        }
    }
}
