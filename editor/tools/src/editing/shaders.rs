//! Making shaders.

use ledge_engine::project::Edit;

use super::files;
use crate::session::Session;

const TEMPLATE: &str = include_str!("../../../../assets/scripts/blank.wgsl");

/// Adds a shader that turns its picture grey, and gives its path.
pub fn add_shader(session: &mut Session) -> Option<String> {
    let path = format!("shaders/{}.wgsl", files::free_name(session, "shaders", "shader", "wgsl"));
    session.edit("New shader", vec![Edit::Asset(path.clone(), Some(TEMPLATE.as_bytes().into()))]);
    session.document().asset(&path).is_some().then_some(path)
}
