//! The loop of a game that a player sees and hears.

use std::time::Duration;

use anyhow::Result;
use glam::DVec2;
use ledge_engine::{
    Input,
    clock::{Clock, Pacer},
    draw::{DrawList, View},
    game::{flow, interface, menus, movement, rumble, saves},
    input::{ActionSet, Device, InputCollector, Key, Pads, Rumble, Typed},
    log::{Level, Message},
    math::vector,
    schema::Link,
    sound::Speaker,
};
use web_time::Instant;
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    keyboard::{self, KeyCode, ModifiersState, PhysicalKey},
};

use crate::{
    full_screen::FullScreen,
    host,
    run::Run,
    screen::{RETRY_INTERVAL, Screen},
};

/// A window that is given no frame for this long is taken to be hidden. Wayland has no other way of saying so.
const LONGEST_WAIT_FOR_FRAME: Duration = Duration::from_millis(500);

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 100.0;

/// What a web page tells the game, beside its window's events.
#[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a page sends them"))]
#[derive(Clone, Copy)]
pub enum PageEvent {
    /// These are the actions whose buttons on a touch screen are down.
    Touched(ActionSet),
    /// The page's own text box, which brings up a phone's keyboard, has taken this.
    Typed(Typed),
    /// The player has pressed or tapped something, which is when a browser lets sound begin.
    Gesture,
    ContextLost,
    FullScreenRefused,
}

pub struct Game {
    run: Run,
    clock: Clock,
    pacer: Pacer,
    input: InputCollector,
    /// What the page adds to the input: its touch buttons, and a pause.
    page_input: Input,
    modifiers: ModifiersState,
    pads: Pads,
    speaker: Speaker,
    full_screen: FullScreen,
    list: DrawList,
    screen: Screen,
    last_frame: Option<Instant>,
    /// Whether the timer has asked for a frame that has not come yet.
    awaits_frame: bool,
    is_hidden: bool,
    /// Whether the system has been told that the player is in a text field.
    is_typing: bool,
}

impl Game {
    pub fn open(events: &ActiveEventLoop, run: Run) -> Result<Self> {
        let mut game = Self {
            screen: Screen::open(events, run.world.content())?,
            run,
            clock: Clock::default(),
            pacer: Pacer::default(),
            input: InputCollector::default(),
            page_input: Input::default(),
            modifiers: ModifiersState::default(),
            pads: Pads::open(),
            speaker: Speaker::open(),
            full_screen: FullScreen::default(),
            list: DrawList::default(),
            last_frame: None,
            awaits_frame: false,
            is_hidden: false,
            is_typing: false,
        };
        game.input.device = host::first_device();
        game.sound();
        Ok(game)
    }

    pub fn close(mut self) {
        self.run.leave();
        self.speaker.hush();
    }

    /// Goes on after the window was hidden.
    pub fn show(&mut self) {
        self.is_hidden = false;
        self.screen.window.request_redraw();
    }

    /// A game that is out of sight may be ended without warning.
    pub fn save_and_sleep(&mut self, events: &ActiveEventLoop) {
        self.run.leave();
        self.sleep(events);
    }

    /// Asks for no further frame, so that nothing runs until the window is back.
    fn sleep(&mut self, events: &ActiveEventLoop) {
        self.last_frame = None;
        self.pads.rumble(Rumble::default(), &self.input, 1);
        self.speaker.hush();
        events.set_control_flow(ControlFlow::Wait);
    }

    pub fn timer_ended(&mut self, events: &ActiveEventLoop) {
        if self.awaits_frame {
            // The frame comes when the window is shown again.
            return self.save_and_sleep(events);
        }
        self.awaits_frame = true;
        self.screen.window.request_redraw();
        events.set_control_flow(ControlFlow::wait_duration(LONGEST_WAIT_FOR_FRAME));
    }

    pub fn page_event(&mut self, event: PageEvent) {
        match event {
            PageEvent::Touched(held) => {
                self.page_input.pressed = self.page_input.pressed.with(held.without(self.page_input.held));
                self.page_input.held = held;
                if held != ActionSet::default() {
                    self.input.device = Device::Touch;
                }
            }
            PageEvent::Typed(typed) => self.input.type_one(typed),
            PageEvent::Gesture => {
                if host::has_user_consent() && !self.run.world.content().assets.paths(Link::Sound).is_empty() {
                    self.speaker.resume_output();
                }
            }
            PageEvent::ContextLost => self.screen.lose_graphics("the WebGL context was lost".into()),
            PageEvent::FullScreenRefused => self.full_screen.accept(&self.screen.window, &mut self.run),
        }
    }

    pub fn window_event(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.frame(events)?,
            WindowEvent::Occluded(true) => {
                self.is_hidden = true;
                self.save_and_sleep(events);
            }
            WindowEvent::Occluded(false) => self.show(),
            WindowEvent::Resized(_) | WindowEvent::Focused(true) => self.screen.window.request_redraw(),
            WindowEvent::Focused(false) => self.input.release_all(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Keys that are down when the window gets the keyboard were pressed for something else.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Ime(Ime::Commit(text)) => self.input.type_text(&text),
            WindowEvent::CursorMoved { position, .. } => self.point(position),
            WindowEvent::CursorLeft { .. } => self.input.pointer(None),
            WindowEvent::MouseInput { state, button, .. } => {
                self.input.mouse_button(&format!("{button:?}"), state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => self.input.wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::Touch(Touch { location, phase, .. }) => {
                self.point(location);
                if phase != TouchPhase::Moved {
                    self.input.pointer_button(phase == TouchPhase::Started);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        self.awaits_frame = false;
        if self.is_hidden || self.screen.size().min_element() == 0 || self.screen.window.is_minimized() == Some(true) {
            self.sleep(events);
        } else if self.screen.restore()? {
            self.play_frame(events)?;
            self.run.files.check()?;
        } else {
            // Nobody can play without a picture, so the game stands still until it is back.
            self.save_and_sleep(events);
            events.set_control_flow(ControlFlow::wait_duration(RETRY_INTERVAL));
        }
        Ok(())
    }

    fn play_frame(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let has_left_full_screen = self.full_screen.follow(&self.screen.window, &mut self.run);
        // A browser keeps the Escape that leaves full screen to itself, though the player pressed it to pause.
        if cfg!(target_family = "wasm") && has_left_full_screen && !self.run.world.is_paused() {
            let pause = self.run.world.content().actions.find("pause").unwrap_or_default();
            self.page_input.pressed = self.page_input.pressed.with(pause);
        }
        self.pads.poll(&mut self.input);
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| self.pacer.even((now - last).as_secs_f64()));
        let speed = flow::clock_speed(&self.run.world);
        for _ in 0..self.clock.advance(elapsed, speed, self.run.world.content().project.tick_rate) {
            self.tick()?;
            if saves::wants_to_quit(&self.run.world) {
                events.exit();
                return Ok(());
            } else if self.run.files.lacks_scene(&self.run.world) {
                break;
            }
        }
        self.follow_text_field();
        let (world, size) = (&self.run.world, self.screen.size());
        self.pads.rumble(rumble::strengths(world), &self.input, movement::player_count(world));
        self.list.device = self.input.device;
        self.list.build(world, View::players(world, size, self.clock.blend()));
        if let Some(notice) = self.run.notice() {
            self.list.add_notice(world.translate(notice.text()), world.content().built_in_fonts());
        }
        if self.waits_for_files()? {
            // No time passes for the game meanwhile.
            self.last_frame = None;
        } else {
            self.screen.present(&self.list, size);
        }
        if cfg!(target_family = "wasm") {
            // The browser chooses the moment.
            events.set_control_flow(ControlFlow::Wait);
            self.screen.window.request_redraw();
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(now + self.screen.shortest_frame));
        }
        Ok(())
    }

    /// Asks for the files that the frame which has been built lacks, and tells whether it must wait for any.
    fn waits_for_files(&mut self) -> Result<bool> {
        let Run { files, world, .. } = &mut self.run;
        if !files.is_arriving {
            return Ok(false);
        }
        let awaited = files.missing_for_frame(world, &self.list);
        host::ask_for_parts(&awaited, &files.missing_for_sound(world))?;
        files.note_arrivals();
        Ok(!awaited.is_empty())
    }

    fn tick(&mut self) -> Result<()> {
        let mut input = menus::take_input(&mut self.input, &self.run.world);
        input.pressed = input.pressed.with(std::mem::take(&mut self.page_input.pressed));
        input.held = input.held.with(self.page_input.held).with(input.pressed);
        if let Err(error) = self.run.step(input) {
            self.run.files.check()?;
            host::log(&Message::new(Level::Error, "", error.to_string()));
        }
        self.sound();
        Ok(())
    }

    fn sound(&mut self) {
        if host::has_user_consent() {
            self.speaker.follow(&self.run.world);
            self.speaker.take_problems().iter().for_each(|problem| host::log(&problem.message()));
        }
    }

    /// Lets the system offer its input method or its keyboard while the player is in a text field, and only then.
    fn follow_text_field(&mut self) {
        let field = interface::typing_in(&self.run.world);
        if std::mem::replace(&mut self.is_typing, field.is_some()) == field.is_some() {
            return;
        }
        host::offer_typing(&self.screen.window, field.is_some());
        if let Some(field) = field {
            let [min, max] = [field.min, field.max].map(|at| self.list.view().target_from_screen(vector(at)));
            let size = PhysicalSize::new(max.x - min.x, max.y - min.y);
            self.screen.window.set_ime_cursor_area(PhysicalPosition::new(min.x, min.y), size);
        }
    }

    /// Gives a text field what a key types, by the player's keyboard layout.
    fn type_key(&mut self, event: &KeyEvent) {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        let is_shortcut = self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        let named =
            if let keyboard::Key::Named(name) = event.logical_key { Typed::key(&format!("{name:?}")) } else { None };
        match (named, &event.text) {
            // The press that began the typing may still be repeating, and Alt+Enter takes the whole screen.
            (Some(Typed::Enter), _) if event.repeat || self.modifiers.alt_key() => return,
            (Some(key), _) => self.input.type_one(key),
            (None, Some(text)) if !is_shortcut => self.input.type_text(text),
            _ => return,
        }
        host::consume_key();
    }

    fn key(&mut self, event: &KeyEvent) {
        if self.is_typing && event.state.is_pressed() {
            self.type_key(event);
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(key) = Key::parse(&format!("{code:?}")) else { return self.run.refuse_key() };
        let is_free = self.run.world.bindings().bound_to(key) == ActionSet::default();
        let switches = code == KeyCode::F11 && is_free || code == KeyCode::Enter && self.modifiers.alt_key();
        let is_games = switches || host::is_games_key(&self.run.world, key);
        if is_games {
            host::consume_key();
        }
        if !event.state.is_pressed() {
            self.input.key(key, false);
        } else if switches && !event.repeat {
            self.full_screen.switch(&self.screen.window, &mut self.run);
        } else if is_games && !switches {
            self.input.key(key, true);
        }
    }

    fn point(&mut self, at: PhysicalPosition<f64>) {
        self.input.pointer(self.list.view().screen_from_target(DVec2::new(at.x, at.y)));
    }
}
