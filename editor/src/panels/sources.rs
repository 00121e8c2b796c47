//! Going from a problem or a line of the log to what it is about.

use ledge_engine::{log::Message, project::FileKind, schema::Link};
use ledge_tools::session::Session;

use super::Panel;
use crate::workspace::Workspace;

/// The first quoted part of a text that begins with `after`.
pub(super) fn quoted<'a>(text: &'a str, after: &str) -> Option<&'a str> {
    text.strip_prefix(after)?.split('"').nth(1)
}

/// Whether a message comes from one of the project's files.
pub(super) fn has_source(session: &Session, message: &Message) -> bool {
    FileKind::of(&message.source).is_some() || session.document().asset(&message.source).is_some()
}

/// Shows the line, the object or else the file that a message is about.
pub(super) fn go_to_source(workspace: &mut Workspace, message: &Message) {
    let (file, session) = (&message.source, &mut workspace.session);
    match FileKind::of(file) {
        Some((kind @ (FileKind::Scene | FileKind::Prefab), name))
            if kind == FileKind::Scene || session.content().scene(file).is_ok() =>
        {
            let name = if kind == FileKind::Scene { name } else { file };
            if name != session.scene_name() {
                session.open_scene(name);
            }
            session.selection = quoted(&message.text, "object ").map(Into::into).into_iter().collect();
            workspace.viewport.frame(session);
            Panel::Scene.reveal(workspace);
            Panel::Inspector.reveal(workspace);
        }
        Some((FileKind::Project, _)) => Panel::Project.reveal(workspace),
        Some((FileKind::Tileset, _)) => super::tileset::edit_tileset(workspace, file),
        _ if [Link::Script, Link::Shader].into_iter().any(|kind| session.content().assets.has(kind, file)) => {
            let place = message.line.map_or_else(|| message.text.clone(), |line| format!("line {line}"));
            super::code::open_script(workspace, file, Some(&place));
        }
        _ => super::assets::reveal_asset(workspace, file.clone()),
    }
}
