//! The pane beside the cards: where a file is used, or an image to drag parts out of.

use egui::{RichText, Ui};
use ledge_engine::{
    Document,
    log::{Level, Message},
    schema::Link,
};
use ledge_tools::usage::{Place, Use, kind_of};
use lucide_icons::Icon;

use super::{
    State,
    listing::{Entry, icon_of, name_of},
};
use crate::{
    panels::sources,
    widgets::{self, RegionPicker},
    workspace::Workspace,
};

/// What the pane shows, of the file at a path.
#[derive(Clone)]
pub(super) enum Details {
    Uses(String),
    Sheet(String),
}

/// The region that is marked in the sheet, and the path of its image.
#[derive(Default)]
struct Marked(Option<(String, [u32; 4])>);

impl Details {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Uses(_) => "Uses of",
            Self::Sheet(_) => "Drag a part into the level from",
        }
    }

    pub fn share_of_width(&self) -> f32 {
        match self {
            Self::Uses(_) => 0.45,
            Self::Sheet(_) => 0.65,
        }
    }

    /// Goes on to a file that was clicked, if it is one that can be shown.
    pub fn follow(&mut self, entry: &Entry) {
        if let (Self::Uses(path), Some(_)) | (Self::Sheet(path), Some(Link::Image)) = (self, entry.kind) {
            path.clone_from(&entry.path);
        }
    }

    pub fn show(&self, ui: &mut Ui, workspace: &mut Workspace) {
        let (Self::Uses(path) | Self::Sheet(path)) = self;
        widgets::from_right(ui, |ui| {
            if widgets::icon_button(ui, Icon::X, "Close the pane").clicked() {
                workspace.states.get::<State>().details = None;
            }
            let title = RichText::new(format!("{} {}", self.title(), name_of(path))).strong();
            widgets::from_left(ui, |ui| ui.add(egui::Label::new(title).truncate()));
        });
        match self {
            Self::Uses(_) => uses(ui, workspace, path),
            Self::Sheet(_) => sheet(ui, workspace, path),
        }
    }
}

fn sheet(ui: &mut Ui, Workspace { session, states, .. }: &mut Workspace, path: &str) {
    let Some(image) = session.content().assets.image(path) else {
        return widgets::hint(ui, "This image is gone, or cannot be read.");
    };
    let Marked(marked) = states.get();
    let region = marked.as_ref().filter(|(known, _)| known == path).map(|(_, region)| *region);
    let picker = RegionPicker { content: session.content(), image, region, can_drag_out: true };
    if let Some(region) = picker.show(ui, ui.available_size()) {
        *marked = Some((path.into(), region));
    }
}

fn uses(ui: &mut Ui, workspace: &mut Workspace, path: &str) {
    let Some(usage) = workspace.states.get::<State>().listing.usage(ui.ctx(), &workspace.session) else {
        return widgets::hint(ui, "Looking through the project…");
    };
    let uses = usage.uses(path);
    if uses.is_empty() {
        let is_scene = kind_of(path) == Some(Link::Scene);
        let hint =
            if is_scene { "Nothing names this scene. It may still join a room in World." } else { "Nothing uses it." };
        return widgets::hint(ui, hint);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    crate::panels::scrolling().show_rows(ui, 20.0, uses.len(), |ui, range| {
        for found in &uses[range] {
            let text = describe(found, workspace.session.document());
            let icon = kind_of(&found.file).map_or(Icon::FileText, |kind| icon_of(Some(kind)));
            let label = RichText::new(widgets::with_icon(icon, &text));
            let row = widgets::list_item(ui, false, if found.doubt.is_some() { label.weak() } else { label });
            if widgets::named(row, &text).on_hover_text(&text).clicked() {
                go_to(workspace, found);
            }
        }
    });
}

fn describe(Use { file, place, doubt }: &Use, document: &Document) -> String {
    let place = match place {
        Place::Field(field) => format!(": {field}"),
        Place::Object { id, field } => {
            let name = document.file(file).and_then(|file| file.objects.get(id)?.text("name"));
            format!(": {}, {field}", name.unwrap_or(id))
        }
        Place::Line(line) => format!(": line {line}"),
        Place::Unknown => String::new(),
    };
    format!("{file}{place}{}", doubt.as_ref().map(|doubt| format!(" {doubt}")).unwrap_or_default())
}

fn go_to(workspace: &mut Workspace, found: &Use) {
    let place = match &found.place {
        Place::Object { id, .. } => format!("object {id:?}"),
        Place::Line(line) => format!("line {line}"),
        Place::Field(_) | Place::Unknown => String::new(),
    };
    sources::go_to_source(workspace, &Message::new(Level::Info, &found.file, place));
}
