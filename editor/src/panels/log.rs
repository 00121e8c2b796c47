//! What the game and the editor have said, and how fast the game runs.

use std::collections::{BTreeSet, VecDeque};

use egui::{RichText, Ui};
use ledge_engine::{
    clock::FrameRate,
    log::{Entry, Level, Log, Message},
};
use ledge_tools::session::Session;
use lucide_icons::Icon;

use crate::{widgets, workspace::Workspace};

#[derive(Default)]
struct State {
    pub frame_rate: FrameRate,
    query: String,
    /// By level, whether it is left out.
    hides: [bool; 3],
    /// The numbers of the entries that pass the filter.
    shown: VecDeque<u64>,
    /// That filter, and the number of the first entry that it has not been tried on.
    filtered: ((String, [bool; 3]), u64),
}

impl State {
    /// Tries the filter on new entries only, so that a long log costs a frame nothing.
    fn apply_filter(&mut self, log: &Log) {
        let (filter, kept) = ((self.query.clone(), self.hides), log.numbers());
        let (old, next) = std::mem::replace(&mut self.filtered, (filter, kept.end));
        let first = if old == self.filtered.0 { next.max(kept.start) } else { kept.start };
        self.shown.truncate(self.shown.partition_point(|number| *number < first));
        self.shown.drain(..self.shown.partition_point(|number| *number < kept.start));
        let wanted = |message: &Message| {
            !self.hides[message.level as usize]
                && (self.query.is_empty() || widgets::matches(&message.to_string(), &self.query))
        };
        let passes = |number: &u64| log.entry(*number).is_some_and(|entry| wanted(&entry.message));
        self.shown.extend((first..kept.end).filter(passes));
    }
}

/// Counts a frame of play towards the frame rate that is shown.
pub(crate) fn count_frame(workspace: &mut Workspace, elapsed_secs: f64) {
    workspace.states.get::<State>().frame_rate.frame(elapsed_secs);
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (session, state) = (&mut workspace.session, workspace.states.get::<State>());
    let mut figures = format!("{}, {} objects", session.scene_name(), session.world().objects().len());
    figures.extend(
        session.play.as_ref().map(|play| {
            format!(", {:.0} fps, {:.3} ms a tick", state.frame_rate.per_second(), play.tick_secs * 1000.0)
        }),
    );
    let log = &mut session.messages.log;
    ui.horizontal(|ui| {
        for (level, name) in
            [(Level::Info, "Show information"), (Level::Warning, "Show warnings"), (Level::Error, "Show errors")]
        {
            let count = log.count(level);
            let text = RichText::new(format!("{} {count}", widgets::level_icon(level).unicode()))
                .color(widgets::level_color(ui, level));
            state.hides[level as usize] ^=
                widgets::named(ui.selectable_label(!state.hides[level as usize], text), name)
                    .on_hover_text(name)
                    .clicked();
        }
        widgets::text_box(ui, &mut state.query, "Search the log", 120.0);
        widgets::icon_button(ui, Icon::Trash2, "Clear the log").clicked().then(|| log.clear());
        egui::Popup::menu(&widgets::icon_button(ui, Icon::Settings, "Log settings"))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.add(egui::DragValue::new(&mut log.capacity).range(10..=100_000).prefix("Keep ").suffix(" lines"));
                ui.checkbox(&mut log.print, "Print to standard error");
                let sources: BTreeSet<_> =
                    log.entries().map(|entry| &entry.message.source).chain(&log.muted).cloned().collect();
                for source in sources {
                    if ui.checkbox(&mut !log.muted.contains(&source), format!("Listen to {source}")).clicked()
                        && !log.muted.remove(&source)
                    {
                        log.muted.insert(source);
                    }
                }
            });
        widgets::from_right(ui, |ui| ui.add(egui::Label::new(RichText::new(figures).weak()).truncate()));
    });
    state.apply_filter(log);
    if let Some(clicked) = lines(ui, workspace) {
        super::sources::go_to_source(workspace, &clicked);
    }
}

/// Gives the message that was clicked.
fn lines(ui: &mut Ui, workspace: &mut Workspace) -> Option<Message> {
    let (shown, session) = (&workspace.states.get::<State>().shown, &workspace.session);
    if shown.is_empty() {
        widgets::hint(ui, "Messages from scripts and the engine appear here.");
        return None;
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let height = ui.text_style_height(&egui::TextStyle::Monospace);
    let list = super::scrolling().stick_to_bottom(true).show_rows(ui, height, shown.len(), |ui, range| {
        let entries = shown.range(range).filter_map(|number| session.messages.log.entry(*number));
        entries.map(|entry| line(ui, session, entry).then_some(&entry.message)).fold(None, Option::or)
    });
    list.inner.cloned()
}

/// Tells whether the user wants to see where the message came from.
fn line(ui: &mut Ui, session: &Session, Entry { message, time_secs, count }: &Entry) -> bool {
    let repeats = if *count > 1 { format!("×{count} ") } else { String::new() };
    let text = format!("{time_secs:7.2}  {repeats}[{}] {}", message.source, message.text.replace('\n', " "));
    let text = RichText::new(text).monospace().color(widgets::level_color(ui, message.level));
    let label = ui.add(egui::Label::new(text).truncate().selectable(true));
    super::sources::has_source(session, message) && label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
