//! Keeps the player's full-screen option and the window in step. Either can change first.

use winit::window::Window;

use crate::{host, run::Run};

#[derive(Default)]
pub struct FullScreen {
    /// What the window was last asked to be, which it takes some frames to become.
    requested: bool,
    /// What the window was at the last frame.
    was_full_screen: bool,
}

impl FullScreen {
    /// Called each frame. Tells whether the system, and not the game, has just ended full screen.
    pub fn follow(&mut self, window: &Window, run: &mut Run) -> bool {
        let is_full = host::is_full_screen(window);
        let system_changed_it = is_full != self.was_full_screen && is_full != self.requested;
        self.was_full_screen = is_full;
        if system_changed_it {
            self.accept(window, run);
        }
        let wanted = run.world.options().full_screen && host::has_user_consent();
        if wanted != self.requested {
            self.requested = wanted;
            host::set_full_screen(window, wanted);
        }
        system_changed_it && !is_full
    }

    /// Sets the option to what the window is.
    pub fn accept(&mut self, window: &Window, run: &mut Run) {
        self.requested = host::is_full_screen(window);
        set_option(run, self.requested);
    }

    /// Asks for the opposite of what the window is.
    pub fn switch(&mut self, window: &Window, run: &mut Run) {
        self.requested = host::is_full_screen(window);
        set_option(run, !self.requested);
    }
}

fn set_option(run: &mut Run, is_on: bool) {
    run.world.change_options(|options| options.full_screen = is_on);
    run.follow_world();
}
