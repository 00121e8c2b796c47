//! Telling an edit that concerns a scene from an edit of another.

use std::sync::Arc;

use ledge_engine::{Content, content::SceneTemplate, game::setup::Setup};

/// What the search of a scene mostly depends on. An edit of another scene leaves it the same.
pub(super) struct Basis {
    content: Arc<Content>,
    scene: Option<Arc<SceneTemplate>>,
    setup: Setup,
}

impl Basis {
    pub fn new(content: &Arc<Content>, scene: &str, setup: &Setup) -> Self {
        Self { content: content.clone(), scene: content.scene(scene).ok().cloned(), setup: setup.clone() }
    }

    /// Whether it is still the same in another version of the project.
    pub fn holds(&self, content: &Content, scene: &str, setup: &Setup) -> bool {
        self.scene.as_ref().map(Arc::as_ptr) == content.scene(scene).ok().map(Arc::as_ptr)
            && Arc::ptr_eq(&self.content.assets, &content.assets)
            && self.content.project == content.project
            && self.setup == *setup
    }
}
