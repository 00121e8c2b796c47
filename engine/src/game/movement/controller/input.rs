//! Whose input a controller takes, and shutting it out.

use super::{Keybinds, PlayerController};
use crate::{
    controls::{OwnActions, Player},
    game::movement::party::PlayerCount,
    world::{Handle, World},
};

impl PlayerController {
    /// The player whose input it takes.
    pub fn owner(&self) -> Player {
        Player::numbered(self.player).unwrap_or_default()
    }

    /// Makes it answer no action at all, or answer again. Code can still steer it and make it jump.
    pub fn lock_input(world: &mut World, me: Handle<Self>, is_locked: bool) {
        world.state_mut(me).hooks.is_input_locked = is_locked;
        Self::apply_lock(world, me);
    }

    /// The same for as long as the interface has the keys, whatever code has locked or unlocked.
    pub(crate) fn leave_input_to_interface(world: &mut World, me: Handle<Self>, is_in_menu: bool) {
        if std::mem::replace(&mut world.state_mut(me).hooks.is_in_menu, is_in_menu) != is_in_menu {
            Self::apply_lock(world, me);
        }
    }

    fn apply_lock(world: &mut World, me: Handle<Self>) {
        let state = world.state_mut(me);
        if state.hooks.ignores_input() {
            state.motion.dash_buffer_ticks = None;
            state.motion.buffer_ticks *= u32::from(state.motion.requested);
        }
    }

    /// Whether its jump key is down. The solver is told that this matters.
    pub fn holds_jump(world: &mut World, me: Handle<Self>) -> bool {
        let state = world.state(me);
        let [.., jump, _dash, _grab] = state.actions;
        let jump = if state.hooks.ignores_input() { OwnActions::default() } else { jump }.by(state.player);
        world.note_reads(|reads| reads.add_held(jump));
        world.input().held.has(jump)
    }

    /// The actions for left, right, up, down, jump, dash and grab.
    fn bound_actions(&self, world: &World) -> [OwnActions; 7] {
        let Keybinds { left, right, up, down, jump, dash, grab } = &self.keybinds;
        [left, right, up, down, jump, dash, grab].map(|name| world.content().actions.find_own(name).unwrap_or_default())
    }

    pub(super) fn bind_actions(&self, world: &mut World, me: Handle<Self>) {
        let actions = self.bound_actions(world);
        let state = world.state_mut(me);
        state.actions = actions;
        state.player = self.owner();
        PlayerCount::include(world, self.owner());
    }
}
