//! Plays the mix on the system's default sound device, whichever that is from moment to moment.
//!
//! kira's own backend panics when a new device will not start, stops looking once there is none, and cannot resume a
//! browser's audio context.

use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use kira::backend::{
    Backend, Renderer,
    cpal::cpal::{
        self, Device, DeviceId, ErrorKind, Stream, StreamConfig,
        traits::{DeviceTrait, HostTrait, StreamTrait},
    },
};

/// The sample rate until a device has reported its own.
const FIRST_RATE: u32 = 48_000;

/// A backend that outlives the devices it plays on.
#[derive(Default)]
pub(super) struct Card {
    is_connected: Arc<AtomicBool>,
    /// The thread that watches the devices ends when this is dropped.
    #[cfg(not(target_family = "wasm"))]
    watcher: Option<std::sync::mpsc::Sender<()>>,
    #[cfg(target_family = "wasm")]
    connection: Option<Connection>,
}

impl Card {
    /// Whether a device is playing the mix.
    pub fn is_connected(&self) -> bool {
        self.is_connected.load(Relaxed)
    }

    /// Resumes a browser's suspended audio. Other systems never suspend it.
    pub fn resume(&mut self) {
        #[cfg(target_family = "wasm")]
        if let Some(connection) = &mut self.connection {
            connection.follow_default_device();
            if let Some(playing) = &connection.playing {
                // A refusal is tried again at the next gesture.
                _ = playing.stream.play();
            }
        }
    }
}

impl Backend for Card {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), FIRST_RATE))
    }

    #[cfg(target_family = "wasm")]
    fn start(&mut self, mixer: Renderer) -> Result<(), Infallible> {
        self.connection = Some(Connection::open(mixer, self.is_connected.clone()));
        Ok(())
    }

    /// Opening a device can take many frames, so after the first time nothing waits for it.
    #[cfg(not(target_family = "wasm"))]
    fn start(&mut self, mixer: Renderer) -> Result<(), Infallible> {
        use std::sync::mpsc::{self, RecvTimeoutError};

        const CHECK_INTERVAL: std::time::Duration = std::time::Duration::from_millis(500);

        let (watcher, stopped) = mpsc::channel();
        let (report_first_try, first_try) = mpsc::channel();
        let is_connected = self.is_connected.clone();
        std::thread::spawn(move || {
            let mut connection = Connection::open(mixer, is_connected);
            _ = report_first_try.send(());
            while stopped.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // ALSA would print its reasons for having no device at every try.
                #[cfg(target_os = "linux")]
                let _captured = alsa::Output::local_error_handler();
                if !connection.is_connected.load(Relaxed) {
                    connection.skip(CHECK_INTERVAL.as_secs_f64());
                }
                connection.follow_default_device();
            }
        });
        _ = first_try.recv();
        self.watcher = Some(watcher);
        Ok(())
    }
}

/// The mixer, and the device that it plays on if there is one.
struct Connection {
    /// Locked by the device's callback, and by others only while no device plays.
    mixer: Arc<Mutex<Renderer>>,
    sample_rate: u32,
    playing: Option<Playing>,
    /// The device's callback clears this when its stream fails.
    is_connected: Arc<AtomicBool>,
}

struct Playing {
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "it plays until it is dropped"))]
    stream: Stream,
    device: Option<DeviceId>,
}

impl Connection {
    fn open(mixer: Renderer, is_connected: Arc<AtomicBool>) -> Self {
        let mixer = Arc::new(Mutex::new(mixer));
        let mut connection = Self { mixer, sample_rate: FIRST_RATE, playing: None, is_connected };
        connection.follow_default_device();
        connection
    }

    /// Moves to the default device, if the stream has failed or the default has changed.
    fn follow_default_device(&mut self) {
        if !self.is_connected.load(Relaxed) {
            self.playing = None;
        }
        // macOS moves a stream to the new default by itself, and crackles if it is asked about a device in use.
        if cfg!(target_os = "macos") && self.playing.is_some() {
            return;
        }
        // A device that serves one program at a time does not answer while it plays, so this is no reason to stop.
        let Some((device, config)) = default_device() else { return };
        let id = device.id().ok();
        if self.playing.as_ref().is_some_and(|playing| playing.device == id && self.sample_rate == config.sample_rate) {
            return;
        }
        self.playing = None;
        self.is_connected.store(false, Relaxed);
        self.playing = self.play_on(&device, config).ok().map(|stream| Playing { stream, device: id });
    }

    fn play_on(&mut self, device: &Device, config: StreamConfig) -> Result<Stream, cpal::Error> {
        self.sample_rate = config.sample_rate;
        if let Ok(mut mixer) = self.mixer.lock() {
            mixer.on_change_sample_rate(config.sample_rate);
        }
        let mixer = self.mixer.clone();
        let fill = move |samples: &mut [f32], _: &_| mix(&mixer, samples, config.channels);
        let is_connected = self.is_connected.clone();
        let on_error = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                is_connected.store(false, Relaxed);
            }
        };
        let stream = device.build_output_stream(config, fill, on_error, None)?;
        // Before it plays, so that a stream which fails at once is not taken for a working one.
        self.is_connected.store(true, Relaxed);
        stream.play().inspect_err(|_| self.is_connected.store(false, Relaxed))?;
        Ok(stream)
    }

    /// Mixes and discards so much sound, so that the next device finds the music further on and the short sounds over.
    #[cfg(not(target_family = "wasm"))]
    fn skip(&self, seconds: f64) {
        mix(&self.mixer, &mut vec![0.0; (seconds * f64::from(self.sample_rate)) as usize], 1);
    }
}

fn default_device() -> Option<(Device, StreamConfig)> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    Some((device, config))
}

fn mix(mixer: &Mutex<Renderer>, samples: &mut [f32], channels: u16) {
    match mixer.try_lock() {
        Ok(mut mixer) => {
            mixer.on_start_processing();
            mixer.process(samples, channels);
        }
        Err(_) => samples.fill(0.0),
    }
}
