//! Passes the events of the window and of the page to the game, from its start to its end.

use winit::{
    application::ApplicationHandler,
    event::{StartCause, WindowEvent},
    event_loop::ActiveEventLoop,
    window::WindowId,
};

use crate::{
    run::Run,
    window::{Game, PageEvent},
};

pub struct App {
    /// Set until there is a window to play it in.
    run: Option<Run>,
    game: Option<Game>,
    /// Why the loop ended, unless the player ended it.
    pub failure: Option<anyhow::Error>,
}

impl App {
    pub fn new(run: Run) -> Self {
        Self { run: Some(run), game: None, failure: None }
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: anyhow::Error) {
        self.failure = Some(error);
        events.exit();
    }
}

impl ApplicationHandler<PageEvent> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(run) = self.run.take() {
            match Game::open(events, run) {
                Ok(game) => self.game = Some(game),
                Err(error) => self.fail(events, error),
            }
        }
        if let Some(game) = &mut self.game {
            game.show();
        }
    }

    /// A browser has put the page aside for its Back button, and may throw it away without a word.
    fn suspended(&mut self, events: &ActiveEventLoop) {
        if let Some(game) = &mut self.game {
            game.save_and_sleep(events);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(game)) = (cause, &mut self.game) {
            game.timer_ended(events);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: PageEvent) {
        if let Some(game) = &mut self.game {
            game.page_event(event);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.game.as_mut().map(|game| game.window_event(events, event)) {
            self.fail(events, error);
        }
    }

    /// Every way out ends here. Cmd+Q on macOS, and reloading or closing a page, come with no request to close.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The game is dropped here since macOS never returns from the loop. That waits for its files to be written,
        // and lets the surface go while its display is still open.
        if let Some(game) = self.game.take() {
            game.close();
        }
        #[cfg(target_family = "wasm")]
        crate::host::ended(self.failure.take());
    }
}
