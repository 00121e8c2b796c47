//! Playing the scene.

use egui::{Context, Key};
use glam::DVec2;
use lucide_icons::Icon;

use crate::workspace::{Command, Destination, Workspace};

pub const PLAY_OR_STOP: Command = Command::new("Play or stop", Icon::Play, play_or_stop)
    .key(Key::F5)
    .tip("Edits made while playing are kept. What the game does is not.");

pub const PLAY_FROM_CURSOR: Command = Command::new("Play from the cursor", Icon::CirclePlay, |workspace, ctx| {
    play(workspace, ctx, Some(workspace.viewport.cursor_or_middle()))
})
.key(Key::F6)
.tip("Starts the player under the pointer, or in the middle of the view.");

pub const PAUSE: Command = Command::new("Pause", Icon::Pause, pause_or_resume)
    .key(Key::F9)
    .enabled_if(is_playing)
    .on_if(|workspace| workspace.session.play.as_ref().is_some_and(|play| play.paused));

pub const STEP: Command = Command::new("Step", Icon::StepForward, |workspace, _| workspace.session.step())
    .key(Key::F10)
    .tip("Runs one tick, with the keys that are held.");

pub const FREE_CAMERA: Command =
    Command::new("Free camera", Icon::Video, |Workspace { viewport, .. }, _| viewport.set_free(!viewport.is_free))
        .enabled_if(is_playing)
        .on_if(|workspace| workspace.viewport.is_free && is_playing(workspace))
        .tip("Pan and zoom while the game plays.");

/// A crossed speaker is read as the state of the sound, and not as what the button does, so its icon changes.
pub const MUTE: Command = Command::new("Mute", Icon::VolumeX, |workspace, _| workspace.session.audio.is_muted ^= true)
    .on_if(|workspace| workspace.session.audio.is_muted)
    .icon_while_off(Icon::Volume2)
    .tip("Plays the game without its sound.");

fn is_playing(workspace: &Workspace) -> bool {
    workspace.session.play.is_some()
}

fn play_or_stop(workspace: &mut Workspace, ctx: &Context) {
    if is_playing(workspace) { workspace.session.stop() } else { play(workspace, ctx, None) }
}

fn play(workspace: &mut Workspace, ctx: &Context, feet: Option<DVec2>) {
    workspace.session.start(feet);
    workspace.viewport.is_free = false;
    ctx.memory_mut(|memory| memory.stop_text_input());
    workspace.go_to(Destination::Level);
}

fn pause_or_resume(workspace: &mut Workspace, _: &Context) {
    if let Some(play) = &mut workspace.session.play {
        play.paused = !play.paused;
    }
}
