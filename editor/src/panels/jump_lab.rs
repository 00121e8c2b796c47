//! The jump lab's panel.

use std::sync::Arc;

use egui::{Grid, RichText, ScrollArea, Ui};
use egui_plot::Line;
use ledge_engine::{
    Content, World,
    components::{PlayerController, Rigidbody2D},
    log::Level,
    project::Edit,
    schema::Range,
};
use ledge_tools::{
    session::Session,
    time::{Flight, Jump, JumpLab, Sample},
};
use lucide_icons::Icon;

use crate::{
    commands,
    theme::jump_color,
    widgets::{self, still_plot, two_parts},
    workspace::Workspace,
};

const TABLE_WIDTH: f32 = 385.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Arc,
    Height,
    Speed,
    Ticks,
}

/// The jumps of one player in one version of the project, or why there are none.
struct Measured {
    content: Arc<Content>,
    /// The scene, the player's id and the starting variables.
    subject: (String, Option<String>, serde_json::Map<String, serde_json::Value>),
    result: Result<(JumpLab, Vec<Flight>), String>,
}

#[derive(Default)]
struct State {
    measured: Option<Measured>,
    page: Page,
    /// The height in tiles and the time to the apex that have been asked for.
    target: Option<[f64; 2]>,
}

fn measure(session: &Session, last: Option<Measured>) -> Measured {
    let (world, content) = (session.world(), session.content());
    let player =
        session.selected().find(|object| world.get::<PlayerController>(*object).is_some()).or_else(|| world.player());
    let scene = player.map_or(world.scene_name(), |player| world.home(player));
    let subject = (scene.to_owned(), player.map(|player| world.id(player).to_owned()), session.starting_variables());
    last.filter(|last| Arc::ptr_eq(&last.content, content) && last.subject == subject).unwrap_or_else(|| {
        let lab = JumpLab::with_variables(content, scene, subject.1.as_deref(), subject.2.clone());
        let result =
            lab.map(|lab| (lab.clone(), lab.flights())).map_err(|error| format!("Nothing to measure: {error}."));
        Measured { content: content.clone(), subject, result }
    })
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let measured = measure(&workspace.session, workspace.states.get::<State>().measured.take());
    match &measured.result {
        Ok((lab, flights)) => two_parts(ui, TABLE_WIDTH, |ui, is_first| {
            if is_first {
                target(ui, workspace, lab, flights);
                ScrollArea::both().id_salt("measures").show(ui, |ui| measures(ui, lab, flights));
            } else {
                pages(ui, workspace, lab, flights);
            }
        }),
        Err(cause) => widgets::hint(ui, cause),
    }
    workspace.states.get::<State>().measured = Some(measured);
}

fn target(ui: &mut Ui, workspace: &mut Workspace, lab: &JumpLab, flights: &[Flight]) {
    let Workspace { session, states, .. } = workspace;
    let held = flights.iter().find(|flight| flight.jump == Jump::Held);
    let now = held.map_or([3.5, 0.35], |held| [held.height() / lab.tile.y, held.apex_secs()]);
    let before = states.get::<State>().target.unwrap_or(now.map(|value| (value * 100.0).round() / 100.0));
    let [mut tiles, mut seconds] = before;
    ui.horizontal_wrapped(|ui| {
        let number = |ui: &mut Ui, value: &mut f64, max: f64, span: f64, name: &str| {
            let field = widgets::number(ui, value, Range { min: 0.02, max, whole: false }, span).max_decimals(2);
            widgets::named(ui.add_sized([44.0, 20.0], field), name);
            ui.label(name);
        };
        number(ui, &mut tiles, 1000.0, 6.0, "tiles high");
        number(ui, &mut seconds, 5.0, 1.0, "s to the apex");
        let button = widgets::action(ui, Icon::WandSparkles, "Solve the jump");
        if button.on_hover_text("Sets the jump force and the gravity that give this held jump.").clicked() {
            apply(session, lab, tiles, seconds);
            states.get::<State>().target = None;
        } else if [tiles, seconds] != before {
            states.get::<State>().target = Some([tiles, seconds]);
        }
    });
}

fn apply(session: &mut Session, lab: &JumpLab, tiles: f64, seconds: f64) {
    let keys = |world: &World| {
        let player = world.find_id(lab.id())?;
        let controller = world.key(world.enabled::<PlayerController>(player)?).to_owned();
        Some([controller, world.key(world.enabled::<Rigidbody2D>(player)?).to_owned()])
    };
    match (lab.fit(tiles * lab.tile.y, seconds), keys(session.world())) {
        (Ok(fit), Some([controller, body])) => {
            let values = [(controller, "jump_force", fit.jump_force), (body, "gravity", fit.gravity)];
            let edits = values.map(|(key, field, value)| {
                Edit::Set(session.component_address(lab.id(), &key), field.into(), Some(value.into()))
            });
            if session.edit("Solve the jump", edits) {
                session.messages.say(
                    Level::Info,
                    format!("The jump force is now {} and the gravity {}.", fit.jump_force, fit.gravity),
                );
            }
        }
        (Ok(_), None) => session.messages.say(Level::Warning, "The player is not in the game at this tick."),
        (Err(error), _) => session.messages.say(Level::Warning, format!("That jump was not set: {error}.")),
    }
}

fn measures(ui: &mut Ui, lab: &JumpLab, flights: &[Flight]) {
    Grid::new("measures").striped(true).min_col_width(30.0).min_row_height(16.0).spacing([9.0, 3.0]).show(ui, |ui| {
        ui.label("");
        Flight::COLUMNS.into_iter().for_each(|name| _ = ui.label(RichText::new(name).small().weak()));
        ui.end_row();
        for flight in flights {
            ui.label(RichText::new(flight.jump.label()).small().color(jump_color(flight.jump)));
            flight.figures(lab.tile).into_iter().for_each(|figure| _ = ui.small(figure));
            ui.end_row();
        }
    });
}

fn pages(ui: &mut Ui, workspace: &mut Workspace, lab: &JumpLab, flights: &[Flight]) {
    let mut page = workspace.states.get::<State>().page;
    ui.horizontal(|ui| {
        for (choice, name, tip) in [
            (Page::Arc, "Arc", "Height against distance, in tiles"),
            (Page::Height, "Height", "Pixels against seconds"),
            (Page::Speed, "Speed", "Upward speed in px/s against seconds. The dashed lines are the forward speed."),
            (Page::Ticks, "Ticks", "The held jump, tick by tick"),
        ] {
            ui.selectable_value(&mut page, choice, name).on_hover_text(tip);
        }
        widgets::from_right(ui, |ui| workspace.command_buttons(ui, &[commands::ARCS]));
    });
    workspace.states.get::<State>().page = page;
    if page == Page::Ticks {
        return flights.iter().filter(|flight| flight.jump == Jump::Held).for_each(|held| ticks(ui, held));
    }
    let plot = still_plot("jumps", if page == Page::Arc { "" } else { "s" }).include_y(0.0);
    plot.show(ui, |plot| {
        // The shortest jumps last, as they often lie along the longer ones.
        for flight in flights.iter().rev() {
            let line = |point: &dyn Fn(f64, &Sample) -> [f64; 2]| {
                let points =
                    (0..).zip(&flight.samples).map(|(tick, sample)| point(f64::from(tick) * flight.dt, sample));
                Line::new(flight.jump.label(), points.collect::<Vec<_>>()).color(jump_color(flight.jump)).width(1.5)
            };
            plot.line(match page {
                Page::Arc => line(&|_, sample| [sample.offset.x / lab.tile.x, -sample.offset.y / lab.tile.y]),
                Page::Height => line(&|time, sample| [time, -sample.offset.y]),
                _ => line(&|time, sample| [time, -sample.velocity.y]),
            });
            if page == Page::Speed {
                plot.line(line(&|time, sample| [time, sample.velocity.x]).style(egui_plot::LineStyle::dashed_dense()));
            }
        }
    });
}

fn ticks(ui: &mut Ui, held: &Flight) {
    ScrollArea::both().id_salt("ticks").auto_shrink(false).show(ui, |ui| {
        Grid::new("ticks").striped(true).min_col_width(24.0).min_row_height(14.0).show(ui, |ui| {
            Flight::TICK_COLUMNS.into_iter().for_each(|name| _ = ui.label(RichText::new(name).small().weak()));
            ui.end_row();
            for row in held.ticks().take(120) {
                row.into_iter().for_each(|cell| _ = ui.small(cell));
                ui.end_row();
            }
        });
    });
}
