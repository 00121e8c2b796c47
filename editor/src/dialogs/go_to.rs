//! Goes to a scene, a prefab, a script or an object by a few letters of its name.

use std::sync::Arc;

use egui::{Button, RichText, Ui};
use ledge_engine::{math::vector, project::FileKind, schema::Link};
use ledge_tools::session::{Id, Session, stem};
use lucide_icons::Icon;

use crate::{
    view::world_box,
    widgets::{self, SearchList},
    workspace::{Destination, Dialog, EditorWindow, Workspace},
};

/// How many matches are listed. The rest are found by typing more.
const MAX_LISTED: usize = 100;

enum Target {
    Scene,
    /// The path of a prefab.
    Prefab(String),
    /// The path of a script.
    Script(String),
    Object {
        scene: Arc<str>,
        id: Id,
    },
}

struct Entry {
    name: Arc<str>,
    icon: Icon,
    target: Target,
}

impl Entry {
    /// What tells it from others of its name.
    fn place(&self) -> &str {
        match &self.target {
            Target::Scene => "scene",
            Target::Prefab(path) | Target::Script(path) => path,
            Target::Object { scene, .. } => scene,
        }
    }

    fn open(&self, workspace: &mut Workspace) {
        let Workspace { session, viewport, .. } = workspace;
        let scene: &str = match &self.target {
            Target::Script(path) => return workspace.go_to(Destination::Script { path: path.clone(), fault: None }),
            Target::Scene => &self.name,
            Target::Prefab(path) => path,
            Target::Object { scene, .. } => scene,
        };
        // Opening the scene that is shown would stop a run.
        if scene != session.scene_name() {
            session.open_scene(scene);
        }
        if let Target::Object { id, .. } = &self.target {
            session.select(id);
            if let Some(object) = session.world().find_id(id) {
                viewport.center_on(session, vector(world_box(session.world(), object).center()));
            }
        }
        workspace.go_to(Destination::Level);
    }
}

/// Lists what has a name in the project.
pub struct GoTo {
    /// Files, then the objects of the scene that is shown, and then those of the others.
    entries: Vec<Entry>,
    /// The indices of those that match the query.
    found: Vec<usize>,
    list: SearchList,
}

impl GoTo {
    /// Lists a project as it is now.
    pub fn new(session: &Session) -> Self {
        let (content, shown) = (session.content(), session.scene_name());
        let entry = |name: &str, icon, target| Entry { name: name.into(), icon, target };
        let mut entries: Vec<_> = content.scene_names().map(|name| entry(name, Icon::Map, Target::Scene)).collect();
        for path in session.document().paths(FileKind::Prefab) {
            entries.push(entry(stem(path), Icon::Package, Target::Prefab(path.into())));
        }
        for path in content.assets.paths(Link::Script) {
            entries.push(entry(stem(path), Icon::FileCode, Target::Script(path.into())));
        }
        for name in [shown].into_iter().chain(content.scene_names().filter(|name| *name != shown)) {
            let Ok(template) = content.scene(name) else { continue };
            let scene: Arc<str> = name.into();
            // An instance's parts would bury the rest, and so would a row for the shared player in every scene.
            let is_shared =
                |id: &str| name != shown && session.world().scene().objects.contains_key(id) && session.is_shared(id);
            for object in template.objects.values().filter(|object| object.owner == object.id && !is_shared(&object.id))
            {
                let target = Target::Object { scene: scene.clone(), id: object.id.clone() };
                entries.push(Entry { name: object.name.clone(), icon: Icon::Locate, target });
            }
        }
        let mut dialog = Self { entries, found: Vec::new(), list: SearchList::default() };
        dialog.search();
        dialog
    }

    /// A whole name comes first, then names that begin with the query, and last what matches only with its place.
    fn search(&mut self) {
        let query = self.list.query.trim().to_lowercase();
        let rank = |entry: &Entry| match entry.name.to_lowercase() {
            name if name == query => Some(0),
            name if name.starts_with(&query) => Some(1),
            name if widgets::matches(&name, &query) => Some(2),
            name => widgets::matches(&format!("{name} {}", entry.place()), &query).then_some(3),
        };
        let ranked = self.entries.iter().enumerate().filter_map(|(index, entry)| Some((rank(entry)?, index)));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_unstable();
        self.found = ranked.into_iter().take(MAX_LISTED).map(|(_, index)| index).collect();
    }
}

impl Dialog for GoTo {
    fn title(&self) -> &str {
        "Go to"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        if self.list.query_field(ui, "A scene, prefab, script or object") {
            self.search();
        }
        let chosen = self.list.rows(ui, &self.found, "Nothing has that name.", |_, index| {
            let entry = &self.entries[*index];
            let button = Button::new(widgets::with_icon(entry.icon, &entry.name));
            (
                button.right_text(RichText::new(entry.place().to_owned()).weak()),
                format!("{}, {}", entry.name, entry.place()),
            )
        });
        if let Some((index, workspace)) = chosen.zip(editor.workspace_mut()) {
            self.entries[*index].open(workspace);
        }
        chosen.is_none()
    }
}
