//! Gathers a window's and the pads' events between ticks.

use std::collections::VecDeque;

use glam::DVec2;

use super::{ActionSet, Actions, Device, Input, Key, OwnActions, Player, Sticks, Typed, seating::Seating};

/// A stick that is tilted less than this is at rest.
const DEAD_ZONE: f64 = 0.2;

/// A stick presses a direction past the first tilt and lets go below the second, so that it cannot chatter.
const STICK_PRESSES: f64 = 0.5;
const STICK_RELEASES: f64 = 0.35;

/// The most letters that wait for their ticks, as those of a pasted text do.
const MAX_TYPED: usize = 1000;

/// Remembers each press until a tick takes it, however short the press and however many ticks a frame runs.
#[derive(Clone, Debug, Default)]
pub struct InputCollector {
    down: Vec<Key>,
    pressed: Vec<Key>,
    pointer: Option<[i16; 2]>,
    click: bool,
    is_pointer_down: bool,
    /// Each tick takes one.
    typed: VecDeque<Typed>,
    /// The notches that no tick has taken yet. A touchpad turns the wheel by fractions of one.
    wheel: f64,
    /// The left and the right stick of each pad.
    sticks: [[DVec2; 2]; Key::PADS as usize],
    seating: Seating,
    /// What player 1 last used for an action. A host that has touch buttons sets it for those.
    pub device: Device,
}

/// A tilt with the dead zone taken out.
fn live_tilt(tilt: DVec2) -> [i8; 2] {
    let reach = ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
    (tilt.normalize_or_zero() * reach * Sticks::FULL_TILT).round().as_i8vec2().to_array()
}

impl InputCollector {
    /// A key went down or up. The system's key repeat is ignored.
    pub fn key(&mut self, key: Key, down: bool) {
        if !down {
            self.down.retain(|held| *held != key);
        } else if !self.down.contains(&key) {
            self.down.push(key);
            self.pressed.push(key);
        }
    }

    /// The left stick of a pad, counted from 1, has this tilt along x (0) or y (1): from −1 to 1, right and down.
    pub fn stick(&mut self, pad: u8, axis: usize, tilt: f64) {
        let Some([stick, _]) = self.sticks.get_mut(usize::from(pad).wrapping_sub(1)) else { return };
        stick[axis] = tilt;
        let names = [["PadStickLeft", "PadStickRight"], ["PadStickUp", "PadStickDown"]][axis];
        for (key, tilt) in names.into_iter().filter_map(Key::parse).map(|key| key.on_pad(pad)).zip([-tilt, tilt]) {
            self.key(key, tilt > if self.down.contains(&key) { STICK_RELEASES } else { STICK_PRESSES });
        }
    }

    /// The same for its right stick.
    pub fn right_stick(&mut self, pad: u8, axis: usize, tilt: f64) {
        if let Some([_, stick]) = self.sticks.get_mut(usize::from(pad).wrapping_sub(1)) {
            stick[axis] = tilt;
        }
    }

    /// A pad has gone, and will not tell of its buttons going up.
    pub fn unplug(&mut self, pad: u8) {
        for axis in 0..2 {
            self.stick(pad, axis, 0.0);
            self.right_stick(pad, axis, 0.0);
        }
        self.seating.unplug(pad);
        self.down.retain(|key| key.pad() != pad);
    }

    /// The pointer moved to a point of the project's view, or left it.
    pub fn pointer(&mut self, position: Option<DVec2>) {
        self.pointer = position.map(|position| position.floor().as_i16vec2().to_array());
    }

    /// The pointer's button, or a finger, went down or up.
    pub fn pointer_button(&mut self, down: bool) {
        self.click |= down;
        self.is_pointer_down = down;
    }

    /// The player has typed a letter or an editing key, or the system has repeated one. It is dropped unless the next
    /// tick is [taken while typing](Self::take_while_typing).
    pub fn type_one(&mut self, typed: Typed) {
        if self.typed.len() < MAX_TYPED {
            self.typed.push_back(typed);
        }
    }

    /// The same for each letter of a text.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars().filter(|letter| !letter.is_control()) {
            self.type_one(Typed::Letter(letter));
        }
    }

    /// A button of the mouse went down or up: `Left`, `Right` or `Middle`.
    pub fn mouse_button(&mut self, button: &str, down: bool) {
        if button == "Left" {
            self.pointer_button(down);
        }
        if let Some(key) = Key::parse(&format!("Mouse{button}")) {
            self.key(key, down);
        }
    }

    /// The wheel turned by so many notches, away from the player.
    pub fn wheel(&mut self, notches: f64) {
        let whole_before = self.wheel.trunc();
        self.wheel += notches;
        if self.wheel.trunc() != whole_before {
            self.pressed.extend(Key::parse(if notches > 0.0 { "WheelUp" } else { "WheelDown" }));
        }
    }

    /// The game lost the keyboard, and will not hear of the keys going up.
    pub fn release_all(&mut self) {
        self.down.retain(|key| key.is_on_pad());
        self.is_pointer_down = false;
    }

    /// The first key that has gone down since the last tick.
    pub fn first_pressed(&self) -> Option<Key> {
        self.pressed.first().copied()
    }

    /// Gives players to the devices that have been used since the last tick. Call it only during play, since people
    /// work a menu with whatever is nearest.
    pub fn seat_devices(&mut self, actions: &Actions) {
        let pause = actions.find_own("pause").unwrap_or_default().by_each(Player::MOST);
        for key in &self.pressed {
            if key.is_on_pad() {
                self.seating.seat_pad(key.pad());
                continue;
            }
            let driven = actions.bound_to(*key).without(pause);
            for player in Player::ALL.into_iter().filter(|player| driven.of(*player) != OwnActions::default()) {
                self.seating.seat_keyboard(player);
            }
        }
    }

    /// The player that a pad, counted from 1, drives in a game for so many.
    pub fn player_of_pad(&self, pad: u8, player_count: usize) -> Player {
        self.seating.player_of(pad, player_count)
    }

    /// The input for the next tick of a game for one, by these bindings.
    pub fn take(&mut self, actions: &Actions) -> Input {
        self.take_for(actions, 1)
    }

    /// The same while the player types in a text field. The keyboard then drives no action.
    pub fn take_while_typing(&mut self, actions: &Actions, player_count: usize) -> Input {
        self.pressed.retain(|key| key.is_on_pad());
        // Keys that are held stay known, so that the system's repeat of one is not taken for a press afterwards.
        let on_keyboard: Vec<_> = self.down.extract_if(.., |key| !key.is_on_pad()).collect();
        let mut waiting = std::mem::take(&mut self.typed);
        let input = Input { typed: waiting.pop_front(), ..self.take_for(actions, player_count) };
        self.down.extend(on_keyboard);
        self.typed = waiting;
        input
    }

    /// The same for a game that has room for so many players.
    pub fn take_for(&mut self, actions: &Actions, player_count: usize) -> Input {
        let driven = |key: &Key| actions.driven_by(*key, self.player_of_pad(key.pad(), player_count));
        let [down, pressed] =
            [&self.down, &self.pressed].map(|keys| keys.iter().map(driven).fold(ActionSet::default(), ActionSet::with));
        let last_used = self.pressed.iter().rfind(|key| driven(key).of(Player::FIRST) != OwnActions::default());
        let device = last_used.map(|key| if key.is_on_pad() { Device::Pad } else { Device::Keyboard });
        self.device = device.unwrap_or(self.device);
        let sticks = Player::ALL.map(|player| {
            let [left, right] = [0, 1].map(|side| {
                let own = (1..).zip(&self.sticks).filter(|(pad, _)| self.player_of_pad(*pad, player_count) == player);
                own.map(|(_, sticks)| live_tilt(sticks[side])).find(|tilt| *tilt != [0; 2]).unwrap_or_default()
            });
            Sticks { left, right }
        });
        let wheel = self.wheel as i8;
        self.wheel = self.wheel.fract();
        self.pressed.clear();
        self.typed.clear();
        let click = std::mem::take(&mut self.click);
        let Self { pointer, is_pointer_down, .. } = *self;
        let held = down.with(pressed);
        Input { held, pressed, pointer, click, is_pointer_down, wheel, sticks, key: None, typed: None }
    }
}
