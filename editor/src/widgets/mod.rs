//! The pieces that panels are made of.

mod dragging;
mod editors;
mod form;
mod highlight;
mod inputs;
mod layers;
mod pictures;
mod plots;
mod region_picker;
mod search_list;
mod textures;
mod tile_grid;

pub use dragging::{DraggedFile, DraggedRegion, drag_cell_out, outline_drop_target};
pub use form::{Choices, Form, ValueSource, row, section};
pub use highlight::highlighted;
pub use inputs::{draft, number, picker, take_number_complaint};
pub use ledge_tools::text::humanise;
pub use pictures::{Pictures, fit};
pub use plots::{still_plot, two_parts};
pub use region_picker::RegionPicker;
pub use search_list::SearchList;
pub use tile_grid::{GridPicker, Zoom, cell_size, picture_button};

use egui::{Button, Color32, Response, Role, Ui, WidgetInfo};
use ledge_engine::log::Level;
use lucide_icons::Icon;

use crate::theme;

pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

/// Gives a widget the name that screen readers and tests know it by, in place of an icon or of nothing.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Makes a painted area known to screen readers and tests as a button.
pub fn as_button(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), name));
    response
}

/// A button that shows only an icon, and lights up while `is_on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, [3.0, 1.0].into());
    let response =
        ui.add(Button::selectable(is_on, egui::RichText::new(icon.unicode()).size(14.0)).min_size([20.0; 2].into()));
    ui.spacing_mut().button_padding = padding;
    named(response, name)
}

/// A button that shows only an icon, with its name as the tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false).on_hover_text(name)
}

/// A button with an icon and a label.
pub fn action(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    named(ui.button(with_icon(icon, label)), label)
}

/// What an empty panel says about what to do next.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.vertical_centered(|ui| ui.add(egui::Label::new(egui::RichText::new(text).weak()).wrap()));
    ui.add_space(8.0);
}

/// A text field that shows its name while it is empty.
pub fn text_box(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    named(ui.add(egui::TextEdit::singleline(text).desired_width(width).hint_text(name.to_owned())), name)
}

/// Whether Enter has just been pressed in a text field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A text field that takes the keyboard when nothing else has it, with its text selected.
pub fn focused_text(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let response = text_box(ui, text, name, ui.available_width());
    if !response.lost_focus() && ui.memory(|memory| memory.focused()).is_none_or(|id| id == viewport_id()) {
        response.request_focus();
        let mut state = egui::TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
        state.store(ui.ctx(), response.id);
    }
    response
}

/// Whether a text holds every word of a query, in any case.
pub fn matches(text: &str, query: &str) -> bool {
    query.is_empty() || {
        let text = text.to_lowercase();
        query.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

pub fn level_color(ui: &Ui, level: Level) -> Color32 {
    match level {
        Level::Info if ui.visuals().dark_mode => theme::ACCENT,
        Level::Info => Color32::from_rgb(0x1b, 0x62, 0xb5),
        Level::Warning => ui.visuals().warn_fg_color,
        Level::Error => ui.visuals().error_fg_color,
    }
}

pub fn level_icon(level: Level) -> Icon {
    [Icon::Info, Icon::TriangleAlert, Icon::CircleX][level as usize]
}

/// A whole line of a list that can be clicked.
pub fn list_item(ui: &mut Ui, is_selected: bool, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(
        Button::selectable(is_selected, text.into())
            .truncate()
            .right_text("")
            .min_size([ui.available_width(), 20.0].into()),
    )
}

/// Lays out one line from right to left.
pub fn from_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(
        [ui.available_width(), 20.0].into(),
        egui::Layout::right_to_left(egui::Align::Center),
        add,
    )
    .inner
}

/// Lays out the rest of a line from left to right.
pub fn from_left<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), add).inner
}

/// Shows why the last try failed, if it did.
pub fn failure(ui: &mut Ui, cause: Option<&String>) {
    if let Some(cause) = cause {
        ui.colored_label(ui.visuals().error_fg_color, cause);
    }
}

/// The viewport's widget, which has the keyboard whenever no text field does.
pub(crate) fn viewport_id() -> egui::Id {
    egui::Id::unique("viewport")
}
