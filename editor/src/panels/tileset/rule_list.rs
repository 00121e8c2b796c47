//! The list of a tileset's rules, and the buttons that add, order and delete them.

use egui::{Ui, Vec2};
use ledge_engine::tiles::RuleData;
use ledge_tools::editing::tilesets::rules::{self, PRESETS};
use lucide_icons::Icon;

use super::{TilesetEditor, terrain};
use crate::widgets::{self, icon_button};

pub(super) fn show(ui: &mut Ui, editor: &mut TilesetEditor, all: &[RuleData]) {
    buttons(ui, editor, all.len());
    egui::ScrollArea::vertical().id_salt("rules").max_height(88.0).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::new(2.0, 1.0);
        for (index, rule) in all.iter().enumerate() {
            ui.horizontal(|ui| row(ui, editor, index, rule));
        }
    });
}

fn row(ui: &mut Ui, editor: &mut TilesetEditor, index: usize, rule: &RuleData) {
    let (icon, name) = if rule.enabled { (Icon::Eye, "off") } else { (Icon::EyeOff, "on") };
    if icon_button(ui, icon, &format!("Turn rule {} {name}", index + 1)).clicked() {
        rules::change(editor.session, &editor.address, index, |it| {
            _ = it.insert("enabled".into(), (!rule.enabled).into())
        });
    }
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), egui::Sense::hover());
    if let Some(block) = rule.tiles.first().and_then(|text| RuleData::block(text).ok()) {
        editor.pictures.paint_grid(ui.painter(), rect, editor.tileset, &block);
    }
    let label = format!("Rule {}", index + 1);
    let state = &mut editor.state.rules;
    let item = widgets::list_item(ui, index == state.chosen, if rule.name.is_empty() { &label } else { &rule.name });
    if index == state.chosen && state.scrolled_to.replace(index) != Some(index) {
        item.scroll_to_me(None);
    }
    if widgets::named(item, &label).clicked() {
        state.chosen = index;
    }
}

fn buttons(ui: &mut Ui, editor: &mut TilesetEditor, count: usize) {
    let chosen = editor.state.rules.chosen;
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let mut button =
            |icon, name, is_enabled| ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name)).inner.clicked();
        if button(Icon::Trash2, "Delete the rule", count > 0) {
            rules::change_list(editor.session, "Delete a rule", &editor.address, |rules| _ = rules.remove(chosen));
        }
        if button(Icon::CopyPlus, "Duplicate the rule", count > 0) {
            rules::duplicate(editor.session, &editor.address, chosen);
            editor.state.rules.chosen = count;
        }
        let moves = [
            (Icon::ArrowDown, "Try the rule later", chosen + 1),
            (Icon::ArrowUp, "Try the rule earlier", chosen.wrapping_sub(1)),
        ];
        for (icon, name, other) in moves {
            if button(icon, name, other < count) {
                rules::change_list(editor.session, "Reorder rules", &editor.address, |rules| rules.swap(chosen, other));
                editor.state.rules.chosen = other;
            }
        }
        let add = widgets::from_left(ui, |ui| widgets::action(ui, Icon::Plus, "Add a rule"));
        let menu = egui::Popup::menu(&add).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| presets(ui, editor, count));
    });
}

fn presets(ui: &mut Ui, editor: &mut TilesetEditor, count: usize) {
    ui.set_width(8.0 * (terrain::SWATCH + 2.0));
    let known = &editor.tileset.terrains;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for number in known.numbers() {
            let (cell, name) = (ledge_engine::tiles::Cell::terrain(number), format!("For {}", known.name(number)));
            if terrain::swatch(ui, editor, cell, &name, number == editor.state.terrain).clicked() {
                editor.state.terrain = number;
            }
        }
    });
    ui.separator();
    for preset in PRESETS {
        if ui.button(preset.name).clicked() {
            let number = editor.state.terrain;
            rules::add(editor.session, &editor.address, preset, number, &known.name(number));
            editor.state.rules.chosen = count;
            ui.close();
        }
    }
}
