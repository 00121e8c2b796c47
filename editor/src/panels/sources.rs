//! Going from a problem or a line of the log to what it is about.

use ledge_engine::{log::Message, project::FileKind, schema::Link};

use super::Panel;
use crate::Workspace;

/// The first thing in quotes after some words.
pub(super) fn quoted<'a>(text: &'a str, after: &str) -> Option<&'a str> {
    text.strip_prefix(after)?.split('"').nth(1)
}

impl Workspace {
    /// Whether a message comes from one of the project's files.
    pub(super) fn has_source(&self, message: &Message) -> bool {
        FileKind::of(&message.source).is_some() || self.session.document().asset(&message.source).is_some()
    }

    /// Shows the line, the object or else the file that a message is about.
    pub(super) fn go_to_source(&mut self, message: &Message) {
        let (file, session) = (&message.source, &mut self.session);
        match FileKind::of(file) {
            Some((FileKind::Scene, name)) => {
                if name != session.scene_name() {
                    session.open_scene(name);
                }
                session.selection = quoted(&message.text, "object ").map(Into::into).into_iter().collect();
                self.viewport.frame(session);
                [Panel::Scene, Panel::Inspector].into_iter().for_each(|panel| self.show(panel));
            }
            Some((FileKind::Project, _)) => self.show(Panel::Project),
            Some((FileKind::Tileset, _)) => self.edit_tileset(file),
            _ if session.content().assets.has(Link::Script, file) => {
                let place = message.line.map_or_else(|| message.text.clone(), |line| format!("line {line}"));
                self.open_script(file, Some(&place));
            }
            _ => self.reveal_asset(file.clone()),
        }
    }
}
