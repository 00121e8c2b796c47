//! Works the box with the players' input, and keeps that input from the rest of the game.

use super::{
    lines, prompt,
    turns::{self, Conversations, Turn},
};
use crate::{
    controls::{ActionSet, Input, Player},
    game::{
        flow::{self, Mode},
        interface::{self, Intent},
    },
    world::{Pace, World},
};

/// How many times as fast letters appear while the player skips.
const SKIP_SPEED: f64 = 10.0;

/// The least time between two sounds for letters.
const SOUND_INTERVAL_SECS: f64 = 0.06;

pub(super) fn take(world: &mut World) {
    let was_open = world.resource::<Conversations>().turn.is_some();
    if !world.resource::<Conversations>().is_idle() {
        if world.pace() < Pace::Paused || flow::mode(world) == Mode::PauseMenu {
            return;
        }
        turns::settle(world);
    }
    let Some(turn) = world.resource::<Conversations>().turn.clone() else {
        if let Some((dialogue, player)) = prompt::addressed(world) {
            hide_input(world);
            lines::begin(world, dialogue, Some(player));
        }
        return;
    };
    let (intent, is_skipping) = (Intent::read(world, turn.is_choosing()), is_skipping(world));
    let goes_on = is_confirmed(world) || intent.click;
    let chosen = turn.is_choosing().then(|| chosen_option(world, &turn, intent));
    hide_input(world);
    match chosen {
        Some(Some(index)) => turns::answer(world, Some(index)),
        Some(None) => {}
        None => read_on(world, turn, was_open && goes_on, is_skipping),
    }
}

/// Players stand still, and no script takes the press that was meant for the box. Only `pause` still gets through.
fn hide_input(world: &mut World) {
    let input = world.input();
    let pause = world.content().actions.find_own("pause").unwrap_or_default().by_each(Player::MOST);
    world.resource_mut::<Conversations>().taken_input = Some(input);
    let (held, pressed) = (input.held.and(pause), input.pressed.and(pause));
    world.set_input(Input { held, pressed, pointer: input.pointer, ..Input::default() });
}

/// Recordings take a tick's input from the world after it.
pub(super) fn give_back(world: &mut World) {
    if let Some(input) = world.resource::<Conversations>().taken_input {
        world.resource_mut::<Conversations>().taken_input = None;
        world.set_input(input);
    }
}

/// Asked apart from the directions, which the solver then need not try while there is nothing to choose.
fn is_confirmed(world: &mut World) -> bool {
    let [confirm, jump] = ["confirm", "jump"].map(|name| world.content().actions.find_own(name).unwrap_or_default());
    world.note_reads(|reads| reads.add_pressed(confirm.by(Player::FIRST).with(jump.by(Player::FIRST))));
    let pressed = world.input().pressed.of_anyone();
    pressed.has(confirm) || pressed.has(jump)
}

/// A key that was already down when the box opened does not skip, so a player who dashes into a line misses nothing.
fn is_skipping(world: &mut World) -> bool {
    let (content, input) = (world.content(), world.input());
    let name = &content.project.dialogue.skip_action;
    let Some(action) = content.actions.find_own(name).filter(|_| !content.actions.keys(name).is_empty()) else {
        return false;
    };
    let own: ActionSet = action.by(Player::FIRST);
    world.note_reads(|reads| {
        reads.add_held(own);
        reads.add_pressed(own);
    });
    let conversations = world.resource_mut::<Conversations>();
    conversations.is_skipping &= input.held.of_anyone().has(action);
    conversations.is_skipping |= input.pressed.of_anyone().has(action);
    conversations.is_skipping
}

fn chosen_option(world: &mut World, turn: &Turn, intent: Intent) -> Option<usize> {
    let dialogue_box = world.resource::<Conversations>().dialogue_box?;
    let outcome = interface::operate(world, dialogue_box.top, intent);
    world.resource_mut::<Conversations>().recent_choices[0] = dialogue_box.focused_option(world);
    outcome.play_sound(world);
    Some(turn.request.speech.options.get(outcome.pressed_item?)?.0)
}

/// Lets more letters appear. Once all have, a press turns the page or ends the line.
fn read_on(world: &mut World, mut turn: Turn, is_pressed: bool, is_skipping: bool) {
    let content = world.content().clone();
    let settings = &content.project.dialogue;
    let (speed, before) = (settings.letters_per_second, turn.letters);
    let mut shows_all = speed == 0.0;
    if !turn.is_whole() {
        shows_all |= is_pressed;
        turn.letters += speed * world.dt() * if is_skipping { SKIP_SPEED } else { 1.0 };
        let beat = |letters: f64| (letters / (speed * SOUND_INTERVAL_SECS).max(1.0)).ceil();
        if !shows_all && !is_skipping && beat(turn.letters.min(turn.letter_count())) > beat(before) {
            let speaker = settings.speaker(&turn.request.speech.speaker);
            let sound = speaker.map(|it| &it.sound).filter(|sound| !sound.is_empty()).unwrap_or(&settings.sound);
            world.play_sound(sound, 1.0, speaker.map_or(1.0, |it| it.pitch));
        }
    } else if !is_pressed && !is_skipping {
        return;
    } else if turn.is_on_last_page() {
        return turns::answer(world, None);
    } else {
        (turn.page_index, turn.letters) = (turn.page_index + 1, 0.0);
    }
    let all = turn.letter_count();
    turn.letters = if shows_all { all } else { turn.letters.min(all) };
    turns::set_turn(world, turn);
}
