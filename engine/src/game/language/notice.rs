//! What a runtime itself tells the player, over the game's picture. The words are here so that they are translated.

/// One such message. It is no part of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the texts say what each one means")]
pub enum Notice {
    SavingIsOff,
    BrowserHasNoStorage,
    SaveIsNewer,
    SaveFailed,
    SaveWasDamaged,
    KeyCannotBeUsed,
}

impl Notice {
    /// In the order of the variants.
    pub(super) const TEXTS: [&str; 6] = [
        "Saving is off: the save cannot be opened",
        "Saving is off: the browser allows no storage",
        "Saving is off: the save is from a newer version",
        "Your progress could not be saved",
        "The save was damaged, and has been set aside",
        "That key cannot be used",
    ];

    /// What it says, before it is translated.
    pub fn text(self) -> &'static str {
        Self::TEXTS[self as usize]
    }
}
