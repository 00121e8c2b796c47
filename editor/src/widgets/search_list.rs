//! A list under a search box, in which the arrows move and Enter chooses.

use egui::{Button, Key, Modifiers, Ui};

const HEIGHT: f32 = 300.0;

/// What has been typed, and the row that Enter would choose.
#[derive(Clone, Default)]
pub struct SearchList {
    pub query: String,
    current: usize,
    /// Whether up, down and Enter have been pressed in this frame.
    keys: [bool; 3],
}

impl SearchList {
    /// Shows the search box, and tells whether the query has changed.
    pub fn query_field(&mut self, ui: &mut Ui, hint: &str) -> bool {
        // Taken first, since the text field would act on them too.
        self.keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let has_changed = super::focused_text(ui, &mut self.query, hint).changed();
        self.current = if has_changed { 0 } else { self.current };
        has_changed
    }

    /// Shows the matches, and gives the one that was chosen. `row` gives an item's button and its name.
    pub fn rows<'a, T>(
        &mut self,
        ui: &mut Ui,
        found: &'a [T],
        if_none: &str,
        row: impl Fn(&Ui, &T) -> (Button<'static>, String),
    ) -> Option<&'a T> {
        let [up, down, enter] = self.keys;
        self.current = (self.current + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1));
        let mut chosen = found.get(self.current).filter(|_| enter);
        egui::ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, item) in found.iter().enumerate() {
                let ((button, name), is_current) = (row(ui, item), index == self.current);
                let button = button.truncate().selected(is_current).frame_when_inactive(is_current);
                let response = super::named(ui.add(button.min_size([ui.available_width(), 22.0].into())), &name);
                if is_current && (up || down) {
                    response.scroll_to_me(None);
                }
                chosen = chosen.or(response.clicked().then_some(item));
            }
            if found.is_empty() {
                ui.weak(if_none);
            }
        });
        chosen
    }
}
