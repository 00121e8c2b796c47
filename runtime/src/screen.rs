//! A window, which keeps its picture through the loss of the graphics device.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use glam::UVec2;
use ledge_engine::{
    Content,
    draw::DrawList,
    log::{Level, Message},
};
use web_time::Instant;
use winit::{
    event_loop::{ActiveEventLoop, OwnedDisplayHandle},
    window::Window,
};

use crate::{graphics::Graphics, host};

/// The time between two tries at rebuilding lost graphics.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// Half a minute of tries, which is enough for a driver to be updated.
const MAX_TRIES: u32 = 60;

pub struct Screen {
    graphics: Option<Graphics>,
    /// Set from a loss until a frame has been drawn again.
    outage: Option<Outage>,
    display: OwnedDisplayHandle,
    pub window: Arc<Window>,
    /// The least time between frames. It only matters where the driver does not wait for the display.
    pub shortest_frame: Duration,
}

struct Outage {
    cause: String,
    tries: u32,
    next_try: Instant,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, content: &Content) -> Result<Self> {
        let window = Arc::new(events.create_window(host::window(events, content))?);
        let display = events.owned_display_handle();
        let graphics = Some(Graphics::open(&window, &display)?);
        let rates = events.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz());
        let fastest_hz = rates.filter(|rate| *rate > 0).max().map_or(240.0, |rate| f64::from(rate) / 1000.0);
        let shortest_frame = Duration::from_secs_f64(0.5 / fastest_hz);
        Ok(Self { graphics, outage: None, display, window, shortest_frame })
    }

    /// The size to draw at, in the display's own pixels.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        let longest = self.graphics.as_ref().map_or(u32::MAX, Graphics::longest_side);
        UVec2::new(size.width, size.height).min(UVec2::splat(longest))
    }

    pub fn present(&mut self, list: &DrawList, size: UVec2) {
        let Some(graphics) = &mut self.graphics else { return };
        match graphics.present(&self.window, list, size) {
            Ok(()) => self.outage = None,
            Err(error) => self.lose_graphics(format!("{error:#}")),
        }
    }

    /// Drops all that was on the graphics device, for [`Self::restore`] to rebuild.
    pub fn lose_graphics(&mut self, cause: String) {
        self.graphics = None;
        if self.outage.is_none() {
            host::log(&Message::new(Level::Warning, "", format!("{cause}, so the picture is being rebuilt")));
            self.outage = Some(Outage { cause, tries: 0, next_try: Instant::now() });
        }
    }

    /// Rebuilds lost graphics if it can, and tells whether there are any. Fails when it has tried for too long.
    pub fn restore(&mut self) -> Result<bool> {
        let (None, Some(outage)) = (&self.graphics, &mut self.outage) else { return Ok(true) };
        if Instant::now() < outage.next_try || !host::offers_graphics(&self.window) {
            return Ok(false);
        }
        if outage.tries == MAX_TRIES {
            bail!("{}, and the picture could not be rebuilt", outage.cause);
        }
        outage.tries += 1;
        outage.next_try = Instant::now() + RETRY_INTERVAL;
        // A device that is restarting refuses for a while. The player is told of the loss if that goes on.
        self.graphics = Graphics::open(&self.window, &self.display).ok();
        Ok(self.graphics.is_some())
    }
}
