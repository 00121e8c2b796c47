//! The loop of a game that a player sees and hears.

use glam::DVec2;
use ledge_engine::{
    Input,
    clock::{Clock, Pacer},
    draw::{DrawList, View},
    input::{ActionSet, InputCollector, Key, Pads},
    log::{Level, Message},
    sound::Speaker,
};
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalPosition,
    event::{ElementState, KeyEvent, MouseButton, StartCause, Touch, TouchPhase, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
    window::WindowId,
};

use crate::{host, run::Run, screen::Screen};

pub struct Game {
    run: Run,
    clock: Clock,
    pacer: Pacer,
    input: InputCollector,
    /// What the buttons on a touch screen add to the input.
    touched: Input,
    modifiers: ModifiersState,
    pads: Pads,
    speaker: Speaker,
    /// What the window was last told.
    is_full_screen: bool,
    list: DrawList,
    screen: Option<Screen>,
    last_frame: Option<Instant>,
    is_hidden: bool,
    /// Why the loop ended, unless the player ended it.
    pub failure: Option<anyhow::Error>,
}

impl Game {
    pub fn new(run: Run) -> Self {
        Self {
            run,
            clock: Clock::default(),
            pacer: Pacer::default(),
            input: InputCollector::default(),
            touched: Input::default(),
            modifiers: ModifiersState::default(),
            pads: Pads::open(),
            speaker: Speaker::open(),
            is_full_screen: false,
            list: DrawList::default(),
            screen: None,
            last_frame: None,
            is_hidden: false,
            failure: None,
        }
    }

    fn frame(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        let size = screen.size();
        if self.is_hidden || size.min_element() == 0 || screen.window.is_minimized() == Some(true) {
            return self.sleep(events);
        }
        let wants_full_screen = self.run.world.options().full_screen && host::is_welcome();
        if std::mem::replace(&mut self.is_full_screen, wants_full_screen) != wants_full_screen {
            host::set_full_screen(&screen.window, wants_full_screen);
        }
        self.pads.poll(&mut self.input);
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| self.pacer.even((now - last).as_secs_f64()));
        for _ in 0..self.clock.advance(elapsed, 1.0, self.run.world.content().project.tick_rate) {
            self.tick();
            if self.run.world.wants_to_quit() {
                return events.exit();
            }
        }
        let notice = self.run.notice();
        let Self { run: Run { world, .. }, screen: Some(screen), .. } = self else { return };
        self.list.build(world, View::players(world, size, self.clock.blend()));
        if let Some(notice) = notice {
            self.list.add_notice(notice.text());
        }
        screen.present(&self.list, size);
        if cfg!(target_family = "wasm") {
            // The browser chooses the moment.
            screen.window.request_redraw();
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(now + screen.shortest_frame));
        }
    }

    fn tick(&mut self) {
        let mut input = self.input.take_for(&self.run.world);
        input.pressed = input.pressed.with(std::mem::take(&mut self.touched.pressed));
        input.held = input.held.with(self.touched.held).with(input.pressed);
        if let Err(error) = self.run.step(input) {
            host::log(&Message::new(Level::Error, "", error.to_string()));
        }
        self.sound();
    }

    fn sound(&mut self) {
        if host::is_welcome() {
            self.speaker.follow(&self.run.world);
            self.speaker.take_problems().iter().for_each(|problem| host::log(&problem.message()));
        }
    }

    /// Asks for no further frame, so that nothing runs until the window is back.
    fn sleep(&mut self, events: &ActiveEventLoop) {
        self.last_frame = None;
        self.speaker.hush();
        events.set_control_flow(ControlFlow::Wait);
    }

    fn wake(&self) {
        if let Some(screen) = &self.screen {
            screen.window.request_redraw();
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        let (PhysicalKey::Code(code), Some(screen)) = (event.physical_key, &self.screen) else { return };
        let Some(key) = Key::parse(&format!("{code:?}")) else { return self.run.refuse_key() };
        let is_free = self.run.world.bindings().bound_to(key) == ActionSet::default();
        let switches = code == KeyCode::F11 && is_free || code == KeyCode::Enter && self.modifiers.alt_key();
        if !switches || !event.state.is_pressed() {
            self.input.key(key, event.state.is_pressed());
        } else if !event.repeat {
            // Asked of the window, since the system can take it out of full screen too.
            self.is_full_screen = host::is_full_screen(&screen.window);
            self.run.world.change_options(|options| options.full_screen = !self.is_full_screen);
            self.run.attend();
        }
    }

    fn point(&mut self, at: PhysicalPosition<f64>) {
        self.input.pointer(self.list.view().screen_from_target(DVec2::new(at.x, at.y)));
    }
}

/// Its own event is the set of actions whose buttons on a touch screen are down.
impl ApplicationHandler<ActionSet> for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(events, self.run.world.content()) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => {
                    self.failure = Some(error);
                    return events.exit();
                }
            }
            self.sound();
        }
        self.wake();
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            events.set_control_flow(ControlFlow::Wait);
            self.wake();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, held: ActionSet) {
        let pressed = self.touched.pressed.with(held.without(self.touched.held));
        (self.touched.held, self.touched.pressed) = (held, pressed);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => {
                self.run.leave();
                events.exit();
            }
            WindowEvent::RedrawRequested => self.frame(events),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                if !is_hidden {
                    return self.wake();
                }
                // A page is hidden before it is closed, and is told nothing more.
                self.run.leave();
                self.sleep(events);
            }
            WindowEvent::Resized(_) | WindowEvent::Focused(true) => self.wake(),
            WindowEvent::Focused(false) => self.input.release_all(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Keys that are down when the window gets the keyboard were pressed for something else.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => self.point(position),
            WindowEvent::CursorLeft { .. } => self.input.pointer(None),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                self.input.click()
            }
            WindowEvent::Touch(Touch { location, phase, .. }) => {
                self.point(location);
                if phase == TouchPhase::Started {
                    self.input.click();
                }
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still open.
        self.screen = None;
        self.speaker.hush();
        #[cfg(target_family = "wasm")]
        host::ended(self.failure.take());
    }
}
