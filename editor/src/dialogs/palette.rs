//! Commands by name, and the sheet of shortcuts.

use egui::{Key, Ui};

use super::buttons;
use crate::{
    widgets,
    workspace::{Dialog, EditorWindow},
};

/// Finds a command by a few letters of its name.
#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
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
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key)));
        if widgets::focused_text(ui, &mut self.query, "Type a command").changed() {
            self.chosen = 0;
        }
        let usable = editor
            .commands()
            .into_iter()
            .filter(|command| command.label != Self::COMMAND && command.is_enabled(editor.workspace()));
        let mut found: Vec<_> = usable.filter(|command| widgets::matches(command.label, &self.query)).collect();
        found.sort_by_key(|command| !command.label.to_lowercase().starts_with(&self.query.to_lowercase()));
        self.chosen = (self.chosen + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1));
        let mut run = found.get(self.chosen).filter(|_| enter).copied();
        egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, command) in found.iter().enumerate() {
                let button = command
                    .labelled_button(ui)
                    .selected(index == self.chosen)
                    .frame_when_inactive(index == self.chosen);
                let response =
                    widgets::named(ui.add(button.min_size([ui.available_width(), 22.0].into())), command.label);
                if index == self.chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                run = run.or(response.clicked().then_some(*command));
            }
            if found.is_empty() {
                ui.weak("No command has those words.");
            }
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
