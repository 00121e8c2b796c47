//! The tab for the rules that place pictures as a level is painted.

use egui::{Painter, Rect, RichText, Ui};
use ledge_engine::{
    log::Level,
    tiles::{Cell, LARGEST_RULE_BLOCK, Pattern, RuleData, Wanted},
};
use ledge_tools::{
    editing::{tiles, tilesets::rules},
    session::fields,
};

use super::{Pick, Tab, TilesetEditor, declared, pattern, preview, rule_list, sheet};
use crate::{theme, widgets};

pub(super) const TAB: Tab = Tab { name: "Rules", settings, preview, mark, pick };

#[derive(Default)]
pub(super) struct State {
    /// The place in the list of the rule that is edited.
    pub chosen: usize,
    pub scrolled_to: Option<usize>,
    /// What a click in the pattern asks for, if not the terrain that is worked on.
    pub wanted: Option<Wanted>,
    /// How many cells the pattern is shown to from its middle, if it has fewer.
    pub radius: i32,
    /// Whether a drag over the sheet adds one block of tiles, and not each by itself.
    takes_blocks: bool,
    /// The chosen rule's tiles, which the sheet marks.
    tiles: Vec<Cell>,
}

fn all_rules(editor: &TilesetEditor) -> Vec<RuleData> {
    let rules = rules::list(editor.session, &editor.address).into_iter();
    rules.map(|rule| serde_json::from_value(rule).unwrap_or_default()).collect()
}

fn settings(ui: &mut Ui, editor: &mut TilesetEditor) {
    let all = all_rules(editor);
    let index = editor.state.rules.chosen.min(all.len().saturating_sub(1));
    editor.state.rules.chosen = index;
    editor.state.rules.tiles.clear();
    rule_list::show(ui, editor, &all);
    let Some(rule) = all.get(index) else {
        return widgets::hint(ui, "A rule places grass, vines or stones wherever the level matches a pattern.");
    };
    for block in rule.tiles.iter().filter_map(|text| RuleData::block(text).ok()) {
        block.visit_filled(block.bounds(), |_, cell| editor.state.rules.tiles.push(cell.with_flips([false; 3])));
    }
    ui.separator();
    let mut pattern = Pattern::from_rows(&rule.pattern).unwrap_or_default();
    if pattern::edit(ui, editor, &mut pattern) {
        rules::change(editor.session, &editor.address, index, |it| {
            _ = it.insert("pattern".into(), pattern.to_rows().into())
        });
    }
    if !pattern.needs_a_tile() {
        ui.colored_label(ui.visuals().warn_fg_color, "The pattern must ask for something in at least one cell.");
    }
    ui.separator();
    placed_tiles(ui, editor, index, rule);
    ui.push_id(index, |ui| options(ui, editor, index));
}

fn placed_tiles(ui: &mut Ui, editor: &mut TilesetEditor, index: usize, rule: &RuleData) {
    if rule.tiles.is_empty() {
        ui.label(RichText::new("Now click the tiles to place, in the sheet.").color(ui.visuals().warn_fg_color));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        if !rule.tiles.is_empty() {
            ui.label("Places ");
        }
        for text in &rule.tiles {
            let button = widgets::picture_button(ui, &format!("Take out {text}"), super::terrain::SWATCH, false);
            let block = RuleData::block(text).unwrap_or_default();
            editor.pictures.paint_grid(ui.painter(), button.rect.shrink(2.0), editor.tileset, &block);
            if button.clicked() {
                rules::toggle_tiles(editor.session, &editor.address, index, std::slice::from_ref(text));
            }
        }
    });
    ui.checkbox(&mut editor.state.rules.takes_blocks, "A drag is one tall or wide picture");
}

fn options(ui: &mut Ui, editor: &mut TilesetEditor, index: usize) {
    let Some(rule) = rules::list(editor.session, &editor.address).into_iter().nth(index) else { return };
    let scene = editor.session.world().scene();
    let names =
        tiles::layers(editor.session).into_iter().filter_map(|(id, _)| Some(scene.objects.get(&id)?.name.to_string()));
    let layers = [(String::new(), "The same".into())].into_iter().chain(names.map(|name| (name.clone(), name)));
    editor.form.choices.push(("layer".into(), layers.collect()));
    editor.form.sliders = true;
    let named = |names: &'static [&str]| {
        names.iter().filter_map(|name| declared("rules").iter().find(|field| field.name == *name))
    };
    let mut values = fields(rule);
    let mut changed = editor.form.fields(ui, named(&["chance", "layer", "flips", "mirrors"]), &mut values);
    widgets::section(ui, "More about the rule", false, |ui| {
        changed |= editor.form.fields(ui, named(&["name", "replaces", "stacks", "anchor", "seed"]), &mut values);
    });
    if changed {
        rules::change(editor.session, &editor.address, index, |rule| *rule = values);
    }
}

fn preview(ui: &mut Ui, editor: &mut TilesetEditor) {
    let index = editor.state.rules.chosen;
    let pattern = all_rules(editor).get(index).and_then(|rule| Pattern::from_rows(&rule.pattern).ok());
    preview::of_rule(ui, editor, index, &pattern.unwrap_or_default());
}

fn mark(painter: &Painter, rect: Rect, editor: &TilesetEditor, cell: Cell) {
    if editor.state.rules.tiles.contains(&cell) {
        sheet::outline(painter, rect, theme::ACCENT);
    }
}

fn pick(editor: &mut TilesetEditor, pick: &Pick) {
    let state = &mut editor.state.rules;
    if pick.clears {
        state.wanted = Some(Wanted::Cell(pick.cells[0]));
    } else if rules::list(editor.session, &editor.address).is_empty() {
        editor.session.messages.say(Level::Info, "Add a rule first, and then click the tiles that it is to place.");
    } else if !state.takes_blocks {
        let entries: Vec<_> = pick.cells.iter().map(Cell::to_string).collect();
        rules::toggle_tiles(editor.session, &editor.address, state.chosen, &entries);
    } else if pick.size.max_element() <= LARGEST_RULE_BLOCK {
        let entry = rules::block_text(&pick.cells, pick.size.x as usize);
        rules::toggle_tiles(editor.session, &editor.address, state.chosen, &[entry]);
    } else {
        let text = format!("A rule's picture can be at most {LARGEST_RULE_BLOCK} tiles across and down.");
        editor.session.messages.say(Level::Warning, text);
    }
}
