//! A sound card and a graphics device that fail when a test says so. Their C sources are in `tests/mocks`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{eventually, repository};

/// The library is never unloaded, or a program that loads Vulkan again would find the real loader under that name.
fn compile(source: &str, library: &Path, option: &str) {
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-Wl,-z,nodelete", "-o"])
        .arg(library)
        .arg(repository().join("tests/mocks").join(source));
    assert!(compiler.arg(option).status().expect("`./run test` installs a C compiler").success(), "{source}");
}

fn set_flag(path: PathBuf, is_set: bool) {
    if is_set { fs::write(path, "") } else { fs::remove_file(path) }.expect("the home folder can be changed");
}

/// A program's only sound card. It starts unplugged.
pub struct SoundCard {
    home: PathBuf,
}

impl SoundCard {
    /// Gives one to a program that will run with this home folder.
    pub fn install(program: &mut Command, home: &Path) -> Self {
        let (library, settings) = (home.join("sound_card.so"), home.join("alsa.conf"));
        compile("sound_card.c", &library, "-lasound");
        let text = format!("pcm_type.mock {{ lib {library:?} }} pcm.default {{ type mock }}");
        fs::write(&settings, text).expect("the home folder can be written to");
        program.env("ALSA_CONFIG_PATH", settings);
        Self { home: home.into() }
    }

    /// Makes a device of this sample rate the default.
    pub fn plug_in(&self, rate: u32) {
        fs::write(self.home.join("plugged"), rate.to_string()).expect("the home folder can be written to");
    }

    /// Leaves no device.
    pub fn unplug(&self) {
        set_flag(self.home.join("plugged"), false);
    }

    /// A busy device is listed and will not start, like a headset that is still connecting.
    pub fn set_busy(&self, is_busy: bool) {
        set_flag(self.home.join("busy"), is_busy);
    }

    /// What it plays in the next second: `#` for each stretch of sound, and `.` for each of silence.
    fn listen(&self) -> String {
        let heard = || fs::read_to_string(self.home.join("heard")).unwrap_or_default();
        let before = heard().len();
        std::thread::sleep(std::time::Duration::from_secs(1));
        heard().split_off(before)
    }

    /// Waits until it plays sound.
    #[track_caller]
    pub fn wait_for_sound(&self) {
        eventually("sound", || self.listen().contains('#').then_some(()));
    }

    /// Waits for a second in which it plays no sound.
    #[track_caller]
    pub fn wait_for_silence(&self) {
        eventually("silence", || (!self.listen().contains('#')).then_some(()));
    }
}

/// A program's Vulkan driver.
pub struct GraphicsDriver {
    home: PathBuf,
}

impl GraphicsDriver {
    /// Gives one to a program that will run with this home folder.
    pub fn install(program: &mut Command, home: &Path) -> Self {
        let found = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().expect("there is a C compiler");
        let loader = String::from_utf8_lossy(&found.stdout);
        compile("vulkan.c", &home.join("libvulkan.so.1"), &format!("-DREAL_LOADER={:?}", loader.trim()));
        program.env("LD_LIBRARY_PATH", home).env("WGPU_BACKEND", "vulkan");
        Self { home: home.into() }
    }

    /// Gives a program a Vulkan driver that lists a device and cannot open it, beside a sound OpenGL driver.
    pub fn install_broken(program: &mut Command, home: &Path) {
        Self::install(program, home).set_restarting(true);
        program.env_remove("WGPU_BACKEND");
    }

    /// Leaves a program with OpenGL alone.
    pub fn uninstall(program: &mut Command) {
        program.env("VK_DRIVER_FILES", "/none.json").env("VK_ICD_FILENAMES", "/none.json").env_remove("WGPU_BACKEND");
    }

    /// Loses `surface`, `device-in-acquire`, `device-in-submit` or `device-in-present`, and waits until that is done.
    #[track_caller]
    pub fn lose(&self, what: &str) {
        let request = self.home.join(format!("lose-{what}"));
        set_flag(request.clone(), true);
        eventually("the program to draw", || (!request.exists()).then_some(()));
    }

    /// A driver that is restarting makes no device.
    pub fn set_restarting(&self, is_restarting: bool) {
        set_flag(self.home.join("no-device"), is_restarting);
    }
}
