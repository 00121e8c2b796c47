//! The values of the call that is looked at, and the expression box.

use egui::{Label, RichText, Ui};
use ledge_tools::{
    debug::Stop,
    live::{self, Place, Root, describe},
    session::Session,
};

use crate::{panels::values, widgets, workspace::Workspace};

#[derive(Default)]
struct Expression {
    typed: String,
    /// What was last entered. Half an expression, such as `loop {}`, is not worth running.
    entered: String,
    /// Its value or its error, and what that was worked out for.
    result: Option<(String, Result<String, String>)>,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let session = &mut workspace.session;
    expression_box(ui, session, workspace.states.get());
    let Some((index, frame)) = session.debug_stop().and_then(|stop| Some((stop.selected, stop.frame()?.clone())))
    else {
        return;
    };
    let locals =
        frame.call.locals.iter().rev().map(|(name, value)| (Place::new(Root::Locals(index), name), value.clone()));
    values::list(ui, session, locals.collect(), str::to_owned);
    let world = session.world();
    if frame.call.has_script_this && world.holds(frame.script) {
        let fields = live::component_places(world, world.owner(frame.script), world.key(frame.script), false);
        values::list(ui, session, fields, |field| format!("this.{field}"));
    } else {
        values::tree(ui, session, "this", &Place::new(Root::Locals(index), "this"), &frame.call.this);
    }
}

fn expression_box(ui: &mut Ui, session: &mut Session, expression: &mut Expression) {
    let field = widgets::text_box(ui, &mut expression.typed, "Try an expression", ui.available_width());
    if widgets::is_entered(&field.on_hover_text("It runs on a copy of the game, so it can change nothing.")) {
        (expression.entered, expression.result) = (expression.typed.trim().into(), None);
    }
    let Some(play) = session.play.as_ref().filter(|play| play.paused && !expression.entered.is_empty()) else { return };
    let stop = session.debug_stop().map(|Stop { moment, selected, .. }| (moment, selected));
    let situation =
        format!("{:?}", (play.history().revision(), play.history().cursor(), stop, session.selection.first()));
    expression.result.take_if(|(old, _)| *old != situation);
    let (_, result) = expression.result.get_or_insert_with(|| {
        let value = session.evaluate(&expression.entered);
        (
            situation,
            value.map(|value| describe(session.world(), &value)).map_err(|error| format!("{:.500}", error.to_string())),
        )
    });
    let text = match result {
        Ok(value) => RichText::new(format!("= {value}")).monospace().color(values::color(ui)),
        Err(error) => RichText::new(error.as_str()).color(ui.visuals().error_fg_color),
    };
    ui.add(Label::new(text).wrap());
}
