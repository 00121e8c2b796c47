//! Reads gamepads, which may come and go at any time.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, ff};

use super::{InputCollector, Key, Rumble};

const BUTTONS: [(Button, &str); 14] = [
    (Button::South, "PadSouth"),
    (Button::East, "PadEast"),
    (Button::West, "PadWest"),
    (Button::North, "PadNorth"),
    (Button::LeftTrigger, "PadL1"),
    (Button::RightTrigger, "PadR1"),
    (Button::LeftTrigger2, "PadL2"),
    (Button::RightTrigger2, "PadR2"),
    (Button::Select, "PadSelect"),
    (Button::Start, "PadStart"),
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
];

fn shake(system: &mut Gilrs, pad: GamepadId, strength: f64) -> Result<ff::Effect, ff::Error> {
    let magnitude = (strength * f64::from(u16::MAX)) as u16;
    let mut builder = ff::EffectBuilder::new();
    for kind in [ff::BaseEffectType::Strong { magnitude }, ff::BaseEffectType::Weak { magnitude }] {
        builder.add_effect(ff::BaseEffect { kind, ..ff::BaseEffect::default() });
    }
    let effect = builder.gamepads(&[pad]).finish(system)?;
    effect.play()?;
    Ok(effect)
}

/// The system's pads. They are numbered in the order in which they are first used.
pub struct Pads {
    /// A system that cannot read pads has none.
    system: Option<Gilrs>,
    seats: [Option<GamepadId>; Key::PADS as usize],
    /// How hard each pad shakes, and the effect that does it. Dropping an effect ends it.
    motors: [(f64, Option<ff::Effect>); Key::PADS as usize],
}

impl Pads {
    /// Begins to listen.
    pub fn open() -> Self {
        Self { system: Gilrs::new().ok(), seats: Default::default(), motors: Default::default() }
    }

    /// Shakes each player's pads until the next call, in a game that has room for so many players.
    pub fn rumble(&mut self, rumble: Rumble, input: &InputCollector, player_count: usize) {
        let Some(system) = &mut self.system else { return };
        for ((pad, seat), motor) in (1..).zip(self.seats).zip(&mut self.motors) {
            let strength = seat.map_or(0.0, |_| rumble[input.player_of_pad(pad, player_count).index()]);
            if strength != motor.0 {
                // A pad with no motors refuses, and plays on without.
                *motor = (strength, seat.filter(|_| strength > 0.0).and_then(|id| shake(system, id, strength).ok()));
            }
        }
    }

    /// Hands over what the pads have done since the last call.
    pub fn poll(&mut self, input: &mut InputCollector) {
        while let Some(gilrs::Event { id, event, .. }) = self.system.as_mut().and_then(Gilrs::next_event) {
            let own = self.seats.iter().position(|seat| *seat == Some(id));
            let Some(seat) = own.or_else(|| self.seats.iter().position(Option::is_none)) else { continue };
            let pad = seat as u8 + 1;
            match event {
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    let key = BUTTONS.iter().find(|(known, _)| *known == button).and_then(|(_, name)| Key::parse(name));
                    let is_down = matches!(event, EventType::ButtonPressed(..));
                    if let Some(key) = key {
                        input.key(key.on_pad(pad), is_down);
                    }
                }
                EventType::AxisChanged(Axis::LeftStickX, tilt, _) => input.stick(pad, 0, tilt.into()),
                EventType::AxisChanged(Axis::LeftStickY, tilt, _) => input.stick(pad, 1, (-tilt).into()),
                EventType::AxisChanged(Axis::RightStickX, tilt, _) => input.right_stick(pad, 0, tilt.into()),
                EventType::AxisChanged(Axis::RightStickY, tilt, _) => input.right_stick(pad, 1, (-tilt).into()),
                EventType::Disconnected => input.unplug(pad),
                _ => continue,
            }
            self.seats[seat] = (event != EventType::Disconnected).then_some(id);
        }
    }
}
