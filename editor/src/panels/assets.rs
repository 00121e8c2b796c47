//! The project's files, with thumbnails.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui, vec2};
use ledge_engine::{
    content::asset_kind,
    project::{Address, FileKind, PROJECT_FILE, is_same_name},
    schema::Link,
};
use ledge_tools::{
    editing::{every_scene, files, renaming, scripts},
    session::{Session, scene_of, stem},
};
use lucide_icons::Icon;

use super::Panel;
use crate::{
    commands,
    dialogs::AskName,
    view::Tool,
    viewport::prefab_picture,
    widgets::{self, DraggedFile},
    workspace::Workspace,
};

const CARD: egui::Vec2 = vec2(72.0, 62.0);

/// Each kind of file, with its heading and icon.
const KINDS: [(Link, &str, Icon); 9] = [
    (Link::Prefab, "Prefabs", Icon::Package),
    (Link::Image, "Images", Icon::Image),
    (Link::Sound, "Sounds", Icon::Volume2),
    (Link::Scene, "Scenes", Icon::Map),
    (Link::Tileset, "Tilesets", Icon::Grid3x3),
    (Link::Script, "Scripts", Icon::FileCode),
    (Link::Shader, "Shaders", Icon::Blend),
    (Link::Font, "Fonts", Icon::Type),
    (Link::Data, "Data", Icon::Table),
];

#[derive(Default)]
struct State {
    only: Option<Link>,
    query: String,
    chosen: String,
    scrolls: bool,
}

/// Shows a file in the asset browser.
pub(super) fn reveal_asset(workspace: &mut Workspace, path: String) {
    *workspace.states.get() = State { only: asset_kind(&path), chosen: path, scrolls: true, ..State::default() };
    Panel::Assets.reveal(workspace);
}

pub(super) fn paths(session: &Session, kind: Link) -> Vec<String> {
    match kind {
        Link::Prefab => session.document().paths(FileKind::Prefab).map(String::from).collect(),
        Link::Scene => session.content().scene_names().map(ledge_engine::project::scene_path).collect(),
        _ => session.content().assets.paths(kind).into_iter().map(String::from).collect(),
    }
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    ui.horizontal(|ui| {
        let state = workspace.states.get::<State>();
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut state.only, None, "All");
        KINDS.into_iter().for_each(|(kind, title, _)| _ = ui.selectable_value(&mut state.only, Some(kind), title));
        widgets::from_right(ui, |ui| {
            workspace.command_buttons(ui, &[commands::ADD_FILES]);
            workspace.command_buttons(ui, &[commands::NEW_SHADER, commands::NEW_SCRIPT]);
            widgets::text_box(
                ui,
                &mut workspace.states.get::<State>().query,
                "Search files",
                ui.available_width().min(160.0),
            );
        });
    });
    let state = workspace.states.get::<State>();
    let kinds = KINDS.into_iter().filter(|(kind, ..)| state.only.is_none_or(|only| only == *kind));
    let files = kinds
        .flat_map(|(kind, _, icon)| paths(&workspace.session, kind).into_iter().map(move |path| (kind, icon, path)));
    let files: Vec<_> = files.filter(|(.., path)| widgets::matches(path, &state.query)).collect();
    if files.is_empty() {
        return widgets::hint(
            ui,
            "Drop images, sounds, scripts or fonts on the window to add them. Edit > Make a prefab makes one of a selection.",
        );
    }
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let columns = (((ui.available_width() - 8.0) / (CARD.x + 2.0)) as usize).max(1);
    let mut area = super::scrolling();
    if let Some(place) =
        files.iter().position(|(.., path)| *path == state.chosen).filter(|_| std::mem::take(&mut state.scrolls))
    {
        area = area.vertical_scroll_offset((place / columns) as f32 * (CARD.y + 2.0));
    }
    area.show_rows(ui, CARD.y, files.len().div_ceil(columns), |ui, rows| {
        for row in files.chunks(columns).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| row.iter().for_each(|(kind, icon, path)| card(ui, workspace, *kind, *icon, path)));
        }
    });
    if let Some((file, at)) = egui::DragAndDrop::payload::<DraggedFile>(ui.ctx()).zip(ui.ctx().pointer_latest_pos()) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.scope_id()));
        thumbnail(
            &painter,
            workspace,
            Rect::from_min_size(at + vec2(10.0, 10.0), vec2(40.0, 40.0)),
            KINDS.iter().find(|(kind, ..)| Some(*kind) == asset_kind(&file.0)).map_or(Icon::File, |(.., icon)| *icon),
            &file.0,
        );
    }
}

fn thumbnail(painter: &Painter, workspace: &mut Workspace, rect: Rect, icon: Icon, path: &str) {
    let assets = &workspace.session.content().assets;
    let whole = assets
        .image(path)
        .or_else(|| assets.tileset(path)?.sheets.first()?.image.as_ref())
        .map(|image| (image.clone(), image.whole()));
    match whole.or_else(|| prefab_picture(&workspace.session, path).map(|(image, region, ..)| (image, region))) {
        Some((image, region)) => workspace.pictures.paint_thumbnail(painter, rect, &image, region),
        None => {
            _ = painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                icon.unicode(),
                FontId::proportional(24.0),
                Color32::GRAY,
            )
        }
    }
}

fn card(ui: &mut Ui, workspace: &mut Workspace, kind: Link, icon: Icon, path: &str) {
    let (rect, _) = ui.allocate_exact_size(CARD, Sense::hover());
    let response =
        widgets::as_button(ui.interact(rect, egui::Id::unique(("file", path)), Sense::click_and_drag()), path);
    let is_lit = if kind == Link::Prefab {
        workspace.tools.placing.as_deref() == Some(path)
    } else {
        workspace.states.get::<State>().chosen == path
    };
    let fill = if is_lit {
        ui.visuals().selection.bg_fill
    } else if response.hovered() {
        ui.visuals().widgets.hovered.bg_fill
    } else {
        ui.visuals().faint_bg_color
    };
    ui.painter().rect_filled(rect, 4.0, fill);
    let picture = match kind {
        Link::Sound if workspace.session.audio.auditioned() == Some(path) => Icon::CircleStop,
        Link::Sound => Icon::CirclePlay,
        _ => icon,
    };
    thumbnail(
        ui.painter(),
        workspace,
        Rect::from_min_max(rect.min, rect.max - vec2(0.0, 14.0)).shrink(4.0),
        picture,
        path,
    );
    ui.painter().text(
        rect.min + vec2(3.0, 3.0),
        Align2::LEFT_TOP,
        icon.unicode(),
        FontId::proportional(10.0),
        ui.visuals().weak_text_color(),
    );
    let mut name = egui::text::LayoutJob::simple_singleline(
        stem(path).into(),
        FontId::proportional(11.0),
        ui.visuals().text_color(),
    );
    name.wrap = egui::text::TextWrapping::truncate_at_width(CARD.x - 4.0);
    let name = ui.painter().layout_job(name);
    ui.painter().galley(rect.center_bottom() - vec2(name.size().x / 2.0, 16.0), name, Color32::PLACEHOLDER);
    response.dnd_set_drag_payload(DraggedFile(path.into()));
    let how = match kind {
        Link::Prefab => "Click, then click in the level to place it. Double-click to edit it.",
        Link::Scene | Link::Tileset => "Double-click to open it.",
        Link::Shader => "Double-click to edit it. Drag it on to a material field.",
        Link::Script => "Double-click to edit it. Drag it on to an object or a field.",
        Link::Sound => "Click to hear it. Drag it on to an object or a field.",
        _ => "Drag it into the level or on to a field.",
    };
    let response = response.on_hover_text(format!("{path}\n{how}"));
    if response.clicked() {
        workspace.states.get::<State>().chosen = path.into();
        workspace.tools.placing = None;
        if kind == Link::Prefab && !is_lit {
            // What comes after placing something is moving it, and not painting over it.
            workspace.tools.take(Tool::Select);
            workspace.tools.placing = Some(path.into());
        }
        if kind == Link::Sound {
            workspace.session.audition(path);
        }
    }
    if response.double_clicked() && kind == Link::Tileset {
        super::tileset::edit_tileset(workspace, path);
    } else if response.double_clicked() && matches!(kind, Link::Script | Link::Shader) {
        super::code::open_script(workspace, path, None);
    } else if let Some(name) =
        scene_of(path).or((kind == Link::Prefab).then_some(path)).filter(|_| response.double_clicked())
    {
        workspace.tools.placing = None;
        workspace.session.open_scene(name);
        Panel::Scene.reveal(workspace);
    }
    response.context_menu(|ui| menu(ui, workspace, kind, path));
}

fn menu(ui: &mut Ui, workspace: &mut Workspace, kind: Link, path: &str) {
    let project = Address::file(PROJECT_FILE);
    if kind == Link::Image && widgets::action(ui, Icon::Grid3x3, "Make a tileset").clicked() {
        super::tileset::make_tileset(workspace, path);
    }
    if kind == Link::Script && widgets::action(ui, Icon::Code, "Edit the script").clicked() {
        super::code::open_script(workspace, path, None);
    }
    if asset_kind(path).is_some() && widgets::action(ui, Icon::ExternalLink, "Open in another program").clicked() {
        scripts::open_outside(&mut workspace.session, path);
    }
    if kind == Link::Sound && widgets::action(ui, Icon::Music, "Use as this scene's music").clicked() {
        workspace.session.set(&Address::file(&workspace.session.scene_file()), "music", Some(path.into()));
    }
    if let Some(name) = scene_of(path).filter(|_| widgets::action(ui, Icon::Flag, "Start the game here").clicked()) {
        workspace.session.set(&project, "start_scene", Some(name.into()));
    }
    if kind == Link::Prefab && widgets::action(ui, Icon::Package, "Edit the prefab").clicked() {
        workspace.session.open_scene(path);
        Panel::Scene.reveal(workspace);
    }
    let mut is_shared = workspace.session.content().project.every_scene.iter().any(|other| is_same_name(other, path));
    if kind == Link::Prefab && ui.checkbox(&mut is_shared, "In every scene").changed() {
        every_scene::set_in_every_scene(&mut workspace.session, path, is_shared);
    }
    if widgets::action(ui, Icon::Pencil, "Rename or move…").clicked() {
        let old = path.to_owned();
        workspace.open(AskName::new("Rename or move", "Rename", old.clone(), move |session, new| {
            renaming::move_file(session, &old, new)
        }));
    }
    if widgets::action(ui, Icon::Trash2, "Delete the file")
        .on_hover_text("This can be undone. The file goes when the project is saved.")
        .clicked()
    {
        files::delete_file(&mut workspace.session, path);
    }
}
