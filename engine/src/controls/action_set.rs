//! Sets of actions. Each player has all of the project's actions, so one set holds what everybody does.

use serde::Serialize;

/// One of the people who play on one machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Player(u8);

impl Player {
    /// How many can play at once.
    pub const MOST: usize = 4;

    /// Player 1.
    pub const FIRST: Self = Self(0);

    /// Every player.
    pub const ALL: [Self; Self::MOST] = [Self(0), Self(1), Self(2), Self(3)];

    /// The player of a number from 1 to 4.
    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.get((number as usize).checked_sub(1)?).copied()
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        u32::from(self.0) + 1
    }

    /// Its place in a list of all players.
    #[inline]
    pub fn index(self) -> usize {
        // The remainder spares a bounds check.
        usize::from(self.0) % Self::MOST
    }

    /// Splits `2:jump` into player 2 and `jump`. A name with no number is player 1's.
    pub fn split_name(name: &str) -> (Self, &str) {
        match name.as_bytes() {
            [digit @ b'2'..=b'4', b':', _, ..] => (Self(digit - b'1'), &name[2..]),
            _ => (Self::FIRST, name),
        }
    }
}

/// Some actions of one player, whoever that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OwnActions(pub(super) u64);

impl OwnActions {
    /// Whether the two share an action.
    #[inline]
    pub fn has(self, action: Self) -> bool {
        self.0 & action.0 != 0
    }

    /// These actions as a player's.
    pub fn by(self, player: Player) -> ActionSet {
        let mut set = ActionSet::default();
        set.0[player.index()] = self;
        set
    }

    /// These actions as those of each of the first so many players.
    pub fn by_each(self, player_count: usize) -> ActionSet {
        ActionSet(Player::ALL.map(|player| if player.index() < player_count { self } else { Self::default() }))
    }
}

/// Some actions of some players. [`Actions::find`](super::Actions::find) gives the set of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ActionSet([OwnActions; Player::MOST]);

impl ActionSet {
    #[inline]
    fn combine(self, other: Self, bits: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| OwnActions(bits(self.0[index].0, other.0[index].0))))
    }

    /// One player's share.
    #[inline]
    pub fn of(&self, player: Player) -> OwnActions {
        self.0[player.index()]
    }

    /// The actions that it has of any player.
    #[inline]
    pub fn of_anyone(self) -> OwnActions {
        OwnActions(self.0.iter().fold(0, |all, own| all | own.0))
    }

    /// Whether the two sets share an action.
    #[inline]
    pub fn has(self, action: Self) -> bool {
        self.and(action) != Self::default()
    }

    /// The actions in either set.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    /// The actions in both sets.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }

    /// The actions that are not in `other`.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    /// Each action by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        Player::ALL.into_iter().flat_map(move |player| {
            let own = self.of(player);
            let actions = (0..u64::BITS - own.0.leading_zeros()).map(|index| OwnActions(1 << index));
            actions.filter(move |action| own.has(*action)).map(move |action| action.by(player))
        })
    }
}
