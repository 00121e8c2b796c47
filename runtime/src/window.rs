//! The game's window and its loop.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result};
use glam::{DVec2, UVec2};
use ledge_engine::{
    World,
    clock::Clock,
    draw::{DrawList, View},
    gpu::{Gpu, Renderer},
    input::{InputCollector, Key, Replay},
    playtest::Recorder,
};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{ElementState, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::PhysicalKey,
    window::{Window, WindowId},
};

/// Plays until the window is closed or the player quits.
pub fn play(world: World, replay: Option<Replay>, recorder: Option<Recorder>) -> Result<()> {
    let events = EventLoop::new().context("no window can be opened; use --headless where there is no display")?;
    let (clock, input, list, screen, last_frame, failure) = Default::default();
    let mut game = Game { world, replay, recorder, clock, input, list, screen, last_frame, is_hidden: false, failure };
    events.run_app(&mut game)?;
    game.failure.map_or(Ok(()), Err)
}

struct Game {
    world: World,
    replay: Option<Replay>,
    recorder: Option<Recorder>,
    clock: Clock,
    input: InputCollector,
    list: DrawList,
    screen: Option<Screen>,
    last_frame: Option<Instant>,
    is_hidden: bool,
    failure: Option<anyhow::Error>,
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    renderer: Renderer,
}

impl Screen {
    fn open(events: &ActiveEventLoop, world: &World) -> Result<Self> {
        let project = &world.content().project;
        let size = LogicalSize::new(project.window.width, project.window.height);
        let window = Arc::new(
            events.create_window(Window::default_attributes().with_title(project.title()).with_inner_size(size))?,
        );
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance
            .create_surface(window.clone())
            .map_err(|error| ledge_engine::gpu::GpuError::NoDevice(error.to_string()))?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the graphics device cannot draw to this window")?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, config.format);
        Ok(Self { window, surface, config, is_configured: false, gpu, renderer })
    }

    fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height).min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }

    fn present(&mut self, list: &DrawList, size: UVec2) {
        if !self.is_configured || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height, self.is_configured) = (size.x, size.y, true);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                self.renderer.draw(list, &frame.texture);
                self.window.pre_present_notify();
                self.gpu.queue.present(frame);
            }
            _ => self.is_configured = false,
        }
        self.renderer.take_problems().iter().for_each(|problem| problem.message().print());
    }
}

impl Game {
    fn frame(&mut self, events: &ActiveEventLoop) {
        let Some(screen) = &mut self.screen else { return };
        let size = screen.size();
        // Asking for no further frame lets the loop sleep until the window is back.
        if self.is_hidden || size.min_element() == 0 || screen.window.is_minimized() == Some(true) {
            self.last_frame = None;
            return;
        }
        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        let content = self.world.content().clone();
        self.world.take_log().for_each(|message| message.print());
        for _ in 0..self.clock.advance(elapsed, 1.0, content.project.tick_rate) {
            let (live, tick) = (self.input.take_for(&self.world), self.world.tick() + 1);
            self.world.step(self.replay.as_ref().map_or(live, |replay| replay.input(tick)));
            if let Some(Err(problem)) = self.recorder.as_mut().map(|recorder| recorder.observe(&self.world)) {
                problem.message().print();
            }
            self.world.take_log().for_each(|message| message.print());
            if self.world.wants_to_quit() {
                return events.exit();
            }
        }
        self.list.build(&self.world, View::players(&self.world, size, self.clock.blend()));
        screen.present(&self.list, size);
        screen.window.request_redraw();
    }

    fn wake(&self) {
        if let Some(screen) = &self.screen {
            screen.window.request_redraw();
        }
    }
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, &self.world) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
        self.wake();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.frame(events),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.wake();
            }
            WindowEvent::Resized(_) | WindowEvent::Focused(true) => self.wake(),
            WindowEvent::Focused(false) => self.input.release_all(),
            WindowEvent::KeyboardInput { event, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = Key::parse(&format!("{code:?}"))
                {
                    self.input.key(key, event.state.is_pressed());
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.input.pointer(self.list.view().screen_from_target(DVec2::new(position.x, position.y)));
            }
            WindowEvent::CursorLeft { .. } => self.input.pointer(None),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                self.input.click()
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still open.
        self.screen = None;
    }
}
