//! Gathers a window's and the pads' events between ticks.

use glam::DVec2;

use super::{ActionSet, Actions, Input, Key};

/// A stick that is tilted less than this is at rest.
const DEAD_ZONE: f64 = 0.2;

/// A stick presses a direction past the first tilt and lets go below the second, so that it cannot chatter.
const STICK_PRESSES: f64 = 0.5;
const STICK_RELEASES: f64 = 0.35;

/// Remembers each press until a tick takes it, however short the press and however many ticks a frame runs.
#[derive(Clone, Debug, Default)]
pub struct InputCollector {
    down: Vec<Key>,
    pressed: Vec<Key>,
    pointer: Option<[i16; 2]>,
    click: bool,
    sticks: [DVec2; Key::PADS as usize],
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
        let Some(stick) = self.sticks.get_mut(usize::from(pad).wrapping_sub(1)) else { return };
        stick[axis] = tilt;
        let names = [["PadStickLeft", "PadStickRight"], ["PadStickUp", "PadStickDown"]][axis];
        for (key, tilt) in names.into_iter().filter_map(Key::parse).map(|key| key.on_pad(pad)).zip([-tilt, tilt]) {
            self.key(key, tilt > if self.down.contains(&key) { STICK_RELEASES } else { STICK_PRESSES });
        }
    }

    /// A pad has gone, and will not tell of its buttons going up.
    pub fn unplug(&mut self, pad: u8) {
        (0..2).for_each(|axis| self.stick(pad, axis, 0.0));
        self.down.retain(|key| key.pad() != pad);
    }

    /// The pointer moved to a point of the project's view, or left it.
    pub fn pointer(&mut self, position: Option<DVec2>) {
        self.pointer = position.map(|position| position.floor().as_i16vec2().to_array());
    }

    /// The pointer's button went down.
    pub fn click(&mut self) {
        self.click = true;
    }

    /// The game lost the keyboard, and will not hear of the keys going up.
    pub fn release_all(&mut self) {
        self.down.retain(|key| key.is_on_pad());
    }

    /// The first key that has gone down since the last tick.
    pub fn first_pressed(&self) -> Option<Key> {
        self.pressed.first().copied()
    }

    /// The input for the next tick, by these bindings.
    pub fn take(&mut self, actions: &Actions) -> Input {
        let bound = |keys: &[Key]| keys.iter().fold(ActionSet::default(), |set, key| set.with(actions.bound_to(*key)));
        let pressed = bound(&self.pressed);
        self.pressed.clear();
        let click = std::mem::take(&mut self.click);
        let tilt = self.sticks.into_iter().find(|stick| stick.length() > DEAD_ZONE).unwrap_or_default();
        let reach = ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let stick = (tilt.normalize_or_zero() * reach * Input::FULL_TILT).round().as_i8vec2().to_array();
        Input { held: bound(&self.down).with(pressed), pressed, pointer: self.pointer, click, stick, key: None }
    }
}
