//! Commands by name, and the sheet of shortcuts.

use egui::Ui;

use super::buttons;
use crate::{
    widgets::{self, SearchList},
    workspace::{Dialog, EditorWindow},
};

/// Finds a command by a few letters of its name.
#[derive(Default)]
pub struct Palette {
    list: SearchList,
}

impl Palette {
    /// The name of the command that opens it, which it does not list.
    pub const COMMAND: &str = "Command palette…";
}

impl Dialog for Palette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        self.list.query_field(ui, "Type a command");
        let query = &self.list.query;
        let usable = editor
            .commands()
            .into_iter()
            .filter(|command| command.label != Self::COMMAND && command.is_enabled(editor.workspace()));
        let mut found: Vec<_> = usable.filter(|command| widgets::matches(command.label, query)).collect();
        found.sort_by_key(|command| !command.label.to_lowercase().starts_with(&query.to_lowercase()));
        let run = self.list.rows(ui, &found, "No command has those words.", |ui, command| {
            (command.labelled_button(ui), command.label.into())
        });
        if let Some(command) = run {
            command.run(editor, ui.ctx());
        }
        run.is_none()
    }
}

/// What the mouse does, which no command describes.
const GESTURES: [(&str, &str); 8] = [
    ("Pan", "Middle drag, Space+drag"),
    ("Zoom at the cursor", "Wheel"),
    ("Draw a line with the brush", "Shift"),
    ("Pick tiles from the map", "Alt+click or drag"),
    ("Erase with any tile tool", "Right click"),
    ("Toggle snapping", "Hold Ctrl"),
    ("Add to the selection", "Shift+click"),
    ("Nudge by a pixel, a tile", "Arrows, Shift+arrows"),
];

/// Lists every shortcut.
pub struct Shortcuts;

impl Dialog for Shortcuts {
    fn title(&self) -> &str {
        "Shortcuts"
    }

    fn width(&self) -> f32 {
        780.0
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut dyn EditorWindow) -> bool {
        let keyed = editor
            .commands()
            .into_iter()
            .filter_map(|command| Some((command.label.trim_end_matches('…'), command.shortcut_text(ui.ctx())?)));
        let lines: Vec<_> = keyed.chain(GESTURES.map(|(what, how)| (what, how.into()))).collect();
        let height = ui.ctx().content_rect().height() - 160.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = [64.0, 0.0].into();
            ui.columns(2, |columns| {
                for (ui, lines) in columns.iter_mut().zip(lines.chunks(lines.len().div_ceil(2))) {
                    lines.iter().for_each(|(what, how)| {
                        _ = egui::Sides::new().show(ui, |ui| ui.label(*what), |ui| ui.weak(how))
                    });
                }
            });
        });
        buttons(ui, &["Close"]).is_none()
    }
}
