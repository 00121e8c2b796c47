//! What the runtime itself tells the player, over the game's picture. None of it is part of the world.

/// How long a notice stays up during play.
pub const NOTICE_SECS: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    SavingIsOff,
    SaveIsNewer,
    SaveFailed,
    SaveWasDamaged,
    KeyCannotBeUsed,
}

impl Notice {
    pub fn text(self) -> &'static str {
        match self {
            Self::SavingIsOff if cfg!(target_family = "wasm") => "Saving is off: the browser allows no storage",
            Self::SavingIsOff => "Saving is off: the save cannot be opened",
            Self::SaveIsNewer => "Saving is off: the save is from a newer version",
            Self::SaveFailed => "Your progress could not be saved",
            Self::SaveWasDamaged => "The save was damaged, and has been set aside",
            Self::KeyCannotBeUsed => "That key cannot be used",
        }
    }
}
