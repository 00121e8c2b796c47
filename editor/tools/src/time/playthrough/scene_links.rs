//! Which scene leads to which, as far as the files say. A script may lead elsewhere by a name that it works out.

use std::{collections::BTreeMap, sync::Arc};

use ledge_engine::{Content, game::menus};

use crate::time::solver::landmarks::neighbours;

pub(crate) struct SceneLinks {
    content: Arc<Content>,
    next: BTreeMap<String, Vec<String>>,
}

fn destinations(content: &Content, scene: &str) -> Vec<String> {
    let components =
        || content.scene(scene).into_iter().flat_map(|it| it.objects.values()).flat_map(|it| &it.components);
    let by_buttons = components().flat_map(menus::destinations).map(String::from);
    let by_edges = neighbours(content, scene).into_iter().map(|(name, _)| name);
    let all = components().flat_map(|it| it.leads_to(&content.assets)).chain(by_buttons).chain(by_edges);
    all.filter(|name| content.scene(name).is_ok()).collect()
}

impl SceneLinks {
    pub fn new(content: &Arc<Content>) -> Self {
        let next = content.scene_names().map(|scene| (scene.into(), destinations(content, scene))).collect();
        Self { content: content.clone(), next }
    }

    fn start(&self) -> &str {
        &self.content.project.start_scene
    }

    pub fn is_screen(&self, scene: &str) -> bool {
        self.content.scene(scene).is_ok_and(|scene| scene.settings.is_screen)
    }

    /// The scenes that one leads to.
    pub fn next(&self, scene: &str) -> impl Iterator<Item = &str> {
        self.next.get(scene).into_iter().flatten().map(String::as_str)
    }

    /// All that a scene leads to, nearest first, going on only from those that `passes`.
    pub fn after(&self, scene: &str, passes: impl Fn(&str) -> bool) -> Vec<&str> {
        let (mut found, mut done) = (Vec::<&str>::new(), 0);
        let mut from = Some(scene);
        while let Some(scene) = from {
            for next in self.next(scene) {
                if !found.contains(&next) {
                    found.push(next);
                }
            }
            done += found[done..].iter().take_while(|scene| !passes(scene)).count();
            from = found.get(done).copied();
            done += 1;
        }
        found
    }

    /// Whether anything leads from the start scene to this one.
    pub fn leads_from_start(&self, scene: &str) -> bool {
        scene == self.start() || self.after(self.start(), |_| true).contains(&scene)
    }

    /// Every scene, beginning with the start scene and what that leads to.
    pub fn in_order_of_play(&self) -> Vec<String> {
        let mut scenes = Vec::<String>::new();
        let linked = std::iter::once(self.start()).chain(self.after(self.start(), |_| true));
        for scene in linked.chain(self.content.scene_names()) {
            if !scenes.iter().any(|known| known == scene) {
                scenes.push(scene.into());
            }
        }
        scenes
    }

    /// Whether there is a scene that might be an ending.
    pub fn has_ending(&self) -> bool {
        self.content.scene_names().any(|scene| scene != self.start() && self.is_screen(scene))
    }

    /// Whether the last of the scenes that a run has gone through is an ending: a screen after a level, from which the
    /// game can only begin again.
    pub fn ends_game(&self, path: &[String]) -> bool {
        let (Some(last), Some(first_level)) = (path.last(), path.iter().find(|scene| !self.is_screen(scene))) else {
            return false;
        };
        let is_between = |scene: &str| self.is_screen(scene) && scene != self.start();
        is_between(last) && self.after(last, is_between).iter().all(|next| self.is_screen(next) || next == first_level)
    }
}
