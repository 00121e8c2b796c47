//! Keeps the player's full-screen option and the window in step. Either can change first.

use winit::window::Window;

use crate::{host, run::Run};

#[derive(Default)]
pub struct FullScreen {
    /// What the window was last asked to be, which it takes some frames to become.
    asked: bool,
    /// What the window was at the last frame.
    seen: bool,
}

impl FullScreen {
    /// Called each frame. Tells whether the system, and not the game, has just ended full screen.
    pub fn follow(&mut self, window: &Window, run: &mut Run) -> bool {
        let is_full = host::is_full_screen(window);
        let system_changed_it = is_full != self.seen && is_full != self.asked;
        self.seen = is_full;
        if system_changed_it {
            self.accept(window, run);
        }
        let wanted = run.world.options().full_screen && host::is_welcome();
        if wanted != self.asked {
            self.asked = wanted;
            host::set_full_screen(window, wanted);
        }
        system_changed_it && !is_full
    }

    /// Sets the option to what the window is.
    pub fn accept(&mut self, window: &Window, run: &mut Run) {
        self.asked = host::is_full_screen(window);
        set_option(run, self.asked);
    }

    /// Asks for the opposite of what the window is.
    pub fn switch(&mut self, window: &Window, run: &mut Run) {
        self.asked = host::is_full_screen(window);
        set_option(run, !self.asked);
    }
}

fn set_option(run: &mut Run, is_on: bool) {
    run.world.change_options(|options| options.full_screen = is_on);
    run.attend();
}
