//! The live verdict: the marks on a scene's tab, and the pins where its route and its tests break.

use egui::{Button, Color32, Id, Painter, Popup, PopupCloseBehavior, Response, RichText, Ui};
use ledge_tools::time::verdict::{Finish, SceneTest, Verdict};
use lucide_icons::Icon;

use super::{pins::Pin, trails::OutlinePainter};
use crate::{commands, playtest::verdict::VerdictState, theme, widgets, workspace::Workspace};

const POPUP_WIDTH: f32 = 320.0;
const MARK_SIZE: [f32; 2] = [16.0, 20.0];

/// Shows a scene's marks, to follow its name in its tab.
pub(super) fn tab_marks(ui: &mut Ui, workspace: &mut Workspace, scene: &str) {
    let verdicts = &workspace.states.get::<VerdictState>().verdicts;
    let (count, failed) = verdicts
        .tests_of(scene)
        .fold((0, 0), |(count, failed), it| (count + 1, failed + usize::from(!it.test.passed())));
    let visuals = ui.visuals().clone();
    let finish = verdicts.verdict(scene).and_then(|verdict| {
        let (icon, color, summary) = match verdict.finish {
            Finish::NoGoal => return None,
            Finish::Yes => (Icon::CircleCheck, theme::GREEN, "can be finished"),
            Finish::Searching if verdict.broke.is_some() => (Icon::TriangleAlert, visuals.warn_fg_color, "route broke"),
            Finish::Searching => (Icon::CircleEllipsis, visuals.weak_text_color(), "searching"),
            Finish::NotFound => (Icon::TriangleAlert, visuals.warn_fg_color, "no route found"),
            Finish::Impossible => (Icon::CircleX, visuals.error_fg_color, "proved impossible"),
            Finish::Error => (Icon::CircleX, visuals.error_fg_color, "has an error"),
        };
        Some(mark(ui, icon, color, &format!("{scene}: {summary}")).on_hover_text(&verdict.text))
    });
    if finish.is_none() && workspace.checks.verdict {
        // The mark comes and goes by itself, and must not move a Close button under the pointer.
        ui.allocate_space(MARK_SIZE.into());
    }
    let tests = (count > 0).then(|| {
        let (color, summary) = match (count, failed) {
            (1, 0) => (theme::GREEN, "its test passes".into()),
            (1, _) => (visuals.error_fg_color, "its test fails".into()),
            (_, 0) => (theme::GREEN, format!("all {count} tests pass")),
            _ => (visuals.error_fg_color, format!("{failed} of {count} tests fail")),
        };
        let (icon, name) =
            (if failed == 0 { Icon::FlaskConical } else { Icon::FlaskConicalOff }, format!("{scene}: {summary}"));
        let color = color.gamma_multiply(if verdicts.are_tests_current() { 1.0 } else { 0.45 });
        mark(ui, icon, color, &name).on_hover_text(&name)
    });
    if let Some(button) = finish {
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.show(|ui| details(ui, workspace, scene));
    }
    if tests.is_some_and(|button| button.clicked()) {
        workspace.run(commands::RUN_TESTS);
    }
}

fn mark(ui: &mut Ui, icon: Icon, color: Color32, name: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, [1.0, 1.0].into());
    let button = Button::selectable(false, RichText::new(icon.unicode()).color(color)).min_size(MARK_SIZE.into());
    let response = widgets::named(ui.add(button), name);
    ui.spacing_mut().button_padding = padding;
    response
}

fn details(ui: &mut Ui, workspace: &mut Workspace, scene: &str) {
    let Some(verdict) = workspace.states.get::<VerdictState>().verdicts.verdict(scene).cloned() else { return };
    ui.set_max_width(POPUP_WIDTH);
    ui.add(egui::Label::new(&verdict.text).wrap());
    if matches!(verdict.finish, Finish::NotFound | Finish::Impossible) {
        ui.weak("This is from the scene's own start. If the player brings an ability, add it to the scene's Needs.");
    }
    ui.separator();
    let mut is_done = false;
    let mut entry =
        |ui: &mut Ui, icon, label| widgets::action(ui, icon, label).clicked().then(|| is_done = true).is_some();
    if let Some(route) = verdict.route.filter(|_| verdict.finish == Finish::Yes) {
        let shows_route = &mut workspace.states.get::<VerdictState>().shows_route;
        let label = if *shows_route { "Hide the route" } else { "Show the route" };
        if entry(ui, Icon::Route, label) {
            *shows_route ^= true;
            workspace.session.open_scene(scene);
        }
        if entry(ui, Icon::Play, "Watch the route") {
            workspace.watch_route(&route.test);
        }
        if entry(ui, Icon::FlaskConical, "Keep the route as a test") {
            workspace.keep_test(&route.test, None);
        }
    } else {
        if let Some(broke) = verdict.broke {
            if entry(ui, Icon::MapPin, "Go to where the route broke") {
                workspace.show_place(&broke.spot.scene, broke.spot.at);
            }
            if entry(ui, Icon::Play, "Open the old route on the timeline") {
                workspace.watch(&broke.replay, Some(broke.spot.tick));
            }
        }
        if entry(ui, Icon::Route, "Search in the Solver panel") {
            workspace.session.open_scene(scene);
            workspace.run(commands::SOLVE);
        }
    }
    ui.separator();
    if entry(ui, Icon::PowerOff, "Switch the live verdict off") {
        workspace.checks.verdict = false;
    }
    if is_done {
        ui.close();
    }
}

/// Pins the places in the shown scene where a route or a test breaks.
pub(super) fn draw_pins(ui: &Ui, painter: &Painter, workspace: &mut Workspace) {
    if workspace.session.play.is_some() {
        return;
    }
    // It is put back below. Taking it out lets the pins use the rest of the workspace.
    let state = std::mem::take(workspace.states.get::<VerdictState>());
    let scene = workspace.session.scene_name().to_owned();
    for test in state.verdicts.tests_of(&scene) {
        test_pin(ui, painter, workspace, test);
    }
    if let Some(verdict) = state.verdicts.verdict(&scene) {
        route_pin(ui, painter, workspace, verdict);
    }
    *workspace.states.get() = state;
}

fn route_pin(ui: &Ui, painter: &Painter, workspace: &mut Workspace, verdict: &Verdict) {
    let scene = workspace.session.scene_name();
    let Some(broke) = verdict.broke.as_ref().filter(|broke| broke.spot.scene == scene) else { return };
    let color = if verdict.finish == Finish::Impossible { theme::RED } else { theme::AMBER };
    OutlinePainter { painter, projection: &workspace.viewport.projection, scene }.path(&broke.path, 0, color);
    let icon = if broke.is_death { Icon::Skull } else { Icon::RouteOff };
    let pin = Pin::new(broke.spot.at, icon, color, "The route broke here");
    let Some(head) = pin.show(ui, painter, workspace, Id::unique("the broken route's pin")) else { return };
    let tip = format!("The route broke here.\n{}\nClick to open the old route on the timeline.", verdict.text);
    if head.on_hover_text(tip).clicked() {
        workspace.watch(&broke.replay, Some(broke.spot.tick));
    }
}

fn test_pin(ui: &Ui, painter: &Painter, workspace: &mut Workspace, SceneTest { test, broke, .. }: &SceneTest) {
    let Some(spot) = broke.as_ref().filter(|spot| spot.scene == workspace.session.scene_name()) else { return };
    let name = format!("{} breaks here", test.name);
    // Beside the route's pin, which is often at the same place.
    let pin = Pin::new(spot.at, Icon::FlaskConicalOff, theme::RED, &name).leaning(-24.0);
    let Some(head) = pin.show(ui, painter, workspace, Id::unique(("test pin", &test.name))) else { return };
    let tip = format!("{name}, at {}.\nClick to open it on the timeline.", test.outcome);
    if let Some(replay) = test.replay.as_ref().filter(|_| head.on_hover_text(tip).clicked()) {
        workspace.watch(replay, Some(spot.tick + 1));
    }
}
