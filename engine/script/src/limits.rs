//! What keeps a script from hanging the game or filling the memory. All of it is counted and none of it timed, so a
//! script stops at the same place in every run.

/// The steps that one call may take. An instruction is one step, and so is each item of a value that is worked on.
pub const MAX_STEPS: i64 = 50_000_000;
/// The bytes that all scripts together may hold.
pub const MAX_BYTES: usize = 256 << 20;
/// The items of a list or a map, and the bytes of a text.
pub const MAX_ITEMS: usize = 1 << 22;
/// How deep functions may call each other.
pub const MAX_CALL_DEPTH: usize = 10_000;
/// How deep a value may be nested and still be compared or printed, which both recurse.
pub(crate) const MAX_NESTING: usize = 200;

/// The size of a value, and so the bytes whose copying counts as one step.
pub(crate) const ITEM_BYTES: usize = 24;
/// The least that is allocated between two counts of the memory, so that a nearly full game is not counted all the time.
const FEWEST_BYTES_BETWEEN_COUNTS: usize = 16 << 20;

/// A limit that a script has passed. A script cannot catch this.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// See [`MAX_STEPS`].
    #[error("it took more than 50 million steps in one call; look for a loop that never ends, or `wait` in it")]
    Steps,
    /// See [`MAX_BYTES`].
    #[error("the scripts hold more than 256 MB; look for a list or a text that keeps growing")]
    Memory,
    /// See [`MAX_ITEMS`].
    #[error("a list or a map can hold at most 4,194,304 items")]
    Items,
    /// See [`MAX_ITEMS`].
    #[error("a text can hold at most 4 MB")]
    Text,
    /// See [`MAX_CALL_DEPTH`].
    #[error("its functions call each other too deep; look for one that calls itself without end")]
    CallDepth,
    /// A value is too deep to compare or print.
    #[error("a value that is nested more than {MAX_NESTING} deep cannot be compared or printed")]
    Nesting,
    /// A limit of the host's own.
    #[error("{0}")]
    Host(&'static str),
}

/// Counts the steps of a call and the allocations of all calls. The host keeps one with the rest of its state.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub(crate) steps_left: i64,
    /// What may be allocated before the memory is counted again.
    pub(crate) bytes_left: i64,
    pub(crate) epoch: u64,
}

impl Default for Meter {
    fn default() -> Self {
        Self { steps_left: MAX_STEPS, bytes_left: MAX_BYTES as i64, epoch: 1 }
    }
}

impl Meter {
    /// Gives a new call its steps.
    ///
    /// Writing to a shared value copies it, and whether it is shared depends on which clones of the game exist. To
    /// count the same in every run, a value's first write in an `epoch` always counts as a copy. So the epoch must
    /// differ whenever the game may have been cloned since the last call, as the tick's number does.
    #[inline]
    pub fn begin_call(&mut self, epoch: u64) {
        self.steps_left = MAX_STEPS;
        // Zero is the epoch of a value that has never been written to.
        self.epoch = epoch.wrapping_add(1);
    }

    /// The steps that the call may still take.
    #[inline]
    pub fn steps_left(&self) -> i64 {
        self.steps_left
    }

    /// Counts work. The machine stops the script after the instruction that passes the limit.
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.steps_left -= steps as i64;
    }

    /// Counts work in a loop that could otherwise go on for long.
    #[inline]
    pub(crate) fn try_spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.spend(steps);
        if self.steps_left < 0 { Err(Limit::Steps) } else { Ok(()) }
    }

    /// Counts new memory, and the work of filling it.
    #[inline]
    pub fn allocate(&mut self, bytes: usize) {
        self.bytes_left -= bytes as i64;
        self.spend(bytes / ITEM_BYTES);
    }

    /// The same, unless that would make the meter due. Tells whether it has counted.
    #[inline(always)]
    pub(crate) fn try_allocate(&mut self, bytes: usize) -> bool {
        let mut after = *self;
        after.allocate(bytes);
        if !after.is_due() {
            *self = after;
        }
        !after.is_due()
    }

    /// Whether the steps have run out, or the memory is due to be counted.
    #[inline]
    pub(crate) fn is_due(&self) -> bool {
        (self.steps_left | self.bytes_left) < 0
    }

    /// Takes the result of counting the memory.
    pub(crate) fn counted(&mut self, bytes: usize) -> Result<(), Limit> {
        self.bytes_left = MAX_BYTES.saturating_sub(bytes).max(FEWEST_BYTES_BETWEEN_COUNTS) as i64;
        if bytes > MAX_BYTES { Err(Limit::Memory) } else { Ok(()) }
    }
}

/// Refuses a list or a map of so many items, if that is too many.
#[inline]
pub(crate) fn check_items(count: usize) -> Result<(), Limit> {
    if count > MAX_ITEMS { Err(Limit::Items) } else { Ok(()) }
}

/// Refuses a text of so many bytes, if that is too many.
#[inline]
pub(crate) fn check_text(bytes: usize) -> Result<(), Limit> {
    if bytes > MAX_ITEMS { Err(Limit::Text) } else { Ok(()) }
}
