//! Gathers a window's events between ticks.

use glam::DVec2;

use super::{ActionSet, Actions, Input, Key};

/// Remembers each press until a tick takes it, however short the press and however many ticks a frame runs.
#[derive(Clone, Debug, Default)]
pub struct InputCollector {
    down: Vec<Key>,
    pressed: Vec<Key>,
    pointer: Option<[i16; 2]>,
    click: bool,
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
        self.down.clear();
    }

    /// The input for the next tick.
    pub fn take(&mut self, actions: &Actions) -> Input {
        let bound = |keys: &[Key]| keys.iter().fold(ActionSet::default(), |set, key| set.with(actions.bound_to(*key)));
        let pressed = bound(&self.pressed);
        self.pressed.clear();
        let click = std::mem::take(&mut self.click);
        Input { held: bound(&self.down).with(pressed), pressed, pointer: self.pointer, click }
    }
}
