//! Rewinding, replays as tests, and the solver.

use egui::{Context, Key, Modifiers};
use ledge_tools::time::suite;
use lucide_icons::Icon;

use crate::{
    dialogs::{OpenRecordings, OpenReplay, RecordGif},
    playtest::{self, Page, findings, whole_game},
    search,
    workspace::{Command, Destination, Workspace},
};

pub const STEP_BACK: Command = Command::new("Step back", Icon::StepBack, |workspace, _| workspace.session.step_back())
    .shortcut(Modifiers::SHIFT, Key::F10)
    .enabled_if(|workspace| workspace.session.history().is_some_and(|history| history.cursor() > 0))
    .tip("Goes back one tick. No edit is undone.");

pub const TAKE_OVER: Command = Command::new("Take over", Icon::Gamepad2, |workspace, _| workspace.session.take_over())
    .enabled_if(|workspace| workspace.session.play.as_ref().is_some_and(|play| play.is_rewound()))
    .tip("Plays on from here, in place of the recording. The game's keys do this too, and Undo takes it back.");

pub const TRAILS: Command =
    Command::new("Ghost trails", Icon::Ghost, |workspace, _| workspace.viewport.shows_trails ^= true)
        .on_if(|workspace| workspace.viewport.shows_trails)
        .tip("Shows the past and the future while paused, and the last run after Stop.");

pub const SLACK: Command = Command::new("Slack of presses", Icon::Timer, |workspace, _| workspace.checks.slack ^= true)
    .on_if(|workspace| workspace.checks.slack)
    .tip("Colours each press on a trail by how exactly it must be timed: green is generous, and red is frame-perfect.");

pub const ARCS: Command = Command::new("Jump arcs", Icon::Spline, |workspace, _| workspace.viewport.shows_arcs ^= true)
    .on_if(|workspace| workspace.viewport.shows_arcs)
    .tip("Shows the player's jumps from the ground under the pointer.");

pub const SAVE_TEST: Command = Command::new("Save as a test", Icon::FlaskConical, save_test)
    .enabled_if(|workspace| workspace.session.history().is_some_and(|history| history.end() > 0))
    .tip("Keeps this run in replays/, expecting what happened in it.");

pub const RECORD_GIF: Command = Command::new("Record a GIF…", Icon::Clapperboard, |workspace, _| {
    workspace.open(RecordGif::new(&workspace.session))
})
.enabled_if(|workspace| workspace.session.history().is_some_and(|history| history.cursor() > 0))
.tip("Saves the last seconds of play as a moving picture.");

pub const RUN_TESTS: Command =
    Command::new("Run the tests", Icon::ListChecks, |workspace, _| workspace.go_to(Destination::Tests))
        .tip("Plays every replay in replays/.");

pub const OPEN_REPLAY: Command =
    Command::new("Open a replay…", Icon::Film, |workspace, _| workspace.open(OpenReplay::default()))
        .tip("Puts a recording on the timeline. Dropping it on the window does too.");

pub const OPEN_RECORDINGS: Command =
    Command::new("Open players' recordings…", Icon::Users, |workspace, _| workspace.open(OpenRecordings::default()))
        .tip("Shows the paths of all recordings in a folder. Dropping the folder on the window does too.");

pub const LIVE_VERDICT: Command =
    Command::new("Live verdict", Icon::BadgeCheck, |workspace, _| workspace.checks.verdict ^= true)
        .on_if(|workspace| workspace.checks.verdict)
        .tip("Marks each scene's tab with whether it can still be finished, and whether its tests pass.");

pub const SOLVE: Command =
    Command::new("Can this level be finished?", Icon::Route, |workspace, _| search::ask(workspace))
        .tip("Searches for a route to the goal.");

pub const EXPLORE_SCENE: Command = Command::new("Explore this scene", Icon::Bot, |workspace, _| {
    findings::start(workspace, vec![workspace.session.scene_name().into()]);
})
.enabled_if(|workspace| !workspace.session.shows_prefab())
.tip("Plays it, and looks for script errors, traps, ways out of the level and pickups that nobody can reach.");

pub const EXPLORE_ALL: Command =
    Command::new("Explore all scenes", Icon::Layers, |workspace, _| findings::start(workspace, Vec::new())).tip(
        "Plays each, and looks for script errors, traps, ways out of the level and pickups that nobody can reach.",
    );

pub const WHOLE_GAME: Command = Command::new("Can the whole game be finished?", Icon::Trophy, |workspace, _| {
    whole_game::start(workspace);
    playtest::show_page(workspace, Page::WholeGame);
})
.tip("Searches for a route from New game to an ending, and for the abilities that each room opens with.");

fn save_test(workspace: &mut Workspace, _: &Context) {
    if let Some(history) = workspace.session.history() {
        let test = suite::from_history(history, workspace.session.content());
        workspace.keep_test(&test, None);
    }
}
