//! What a component is to the rest of the engine.

/// A set of roles. Rules and tools ask for a role, so they work with a game's own components as with built-in ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Role(u16);

impl Role {
    /// No role.
    pub const NONE: Self = Self(0);
    /// Makes its object a player: one that lands, dies, takes exits, crosses rooms and is found by `player()`.
    pub const PLAYER: Self = Self(1);
    /// Lets its object be harmed by hazards, falls and crushing.
    pub const MORTAL: Self = Self(1 << 1);
    /// Moves its object by physics.
    pub const BODY: Self = Self(1 << 2);
    /// Has a shape in the collision index, which follows its object.
    pub const COLLIDER: Self = Self(1 << 3);
    /// Has a grid of tiles, which follows its object. Only one type can have this role.
    pub const TILE_LAYER: Self = Self(1 << 4);
    /// Draws a picture at its object's place, and is looked up by area when a frame is drawn.
    pub const PICTURE: Self = Self(1 << 5);
    /// Makes its object's pictures faint at times.
    pub const DIMS_PICTURES: Self = Self(1 << 6);
    /// Plays clips.
    pub const ANIMATION: Self = Self(1 << 7);
    /// Decides what is in view, and moves an object that is only there to carry it.
    pub const CAMERA: Self = Self(1 << 8);
    /// Is only seen or heard. The solver leaves its state out until gameplay reads it.
    pub const COSMETIC: Self = Self(1 << 9);
    /// Draws words at its object's place. It is looked up by area as a picture is, but never stands for its object.
    pub const TEXT: Self = Self(1 << 10);

    /// The roles of both.
    #[inline]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of these roles.
    #[inline]
    pub const fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }
}
