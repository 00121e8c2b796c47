//! The systems that games are exported for.

use std::fmt;

/// What to export a game for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Target {
    /// This computer's system, or that of the runtime that is given
    #[default]
    Desktop,
    /// NAME.exe, which holds the whole game
    Windows,
    /// One program, which holds the whole game
    Linux,
    /// NAME.app
    Macos,
    /// A folder for a web server
    Web,
    /// A folder with a zip for each system that there is a runtime for
    All,
}

impl Target {
    /// The systems that this stands for.
    pub fn systems(self) -> &'static [System] {
        match self {
            Self::Desktop => &[System::HOST],
            Self::Windows => &[System::Windows],
            Self::Linux => &[System::Linux],
            Self::Macos => &[System::Macos],
            Self::Web => &[System::Web],
            Self::All => &System::ALL,
        }
    }

    /// The systems that a runtime which the user names may be for.
    pub(super) fn systems_with_given_runtime(self) -> &'static [System] {
        if self == Self::Desktop { &[System::Windows, System::Linux, System::Macos] } else { self.systems() }
    }
}

/// What a runtime is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "their names say it")]
pub enum System {
    Windows,
    Linux,
    Macos,
    Web,
}

impl System {
    /// Every system, in the order in which they are shown.
    pub const ALL: [Self; 4] = [Self::Windows, Self::Linux, Self::Macos, Self::Web];

    /// The system that this editor runs on.
    pub const HOST: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Macos
    } else {
        Self::Linux
    };

    /// Tells a program's system from its first bytes. Any other Unix's is exported as Linux's is.
    pub(super) fn of_program(program: &[u8]) -> Self {
        match program {
            [b'M', b'Z', ..] => Self::Windows,
            // A Mach-O program for one processor, and a universal one.
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Self::Macos,
            [0, b'a', b's', b'm', ..] => Self::Web,
            _ => Self::Linux,
        }
    }

    /// The target that stands for this system alone.
    pub fn target(self) -> Target {
        match self {
            Self::Windows => Target::Windows,
            Self::Linux => Target::Linux,
            Self::Macos => Target::Macos,
            Self::Web => Target::Web,
        }
    }

    /// Its name on a command line.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Linux => "linux",
            Self::Macos => "macos",
            Self::Web => "web",
        }
    }

    /// Its channel on itch.io, which tags a download for a system when the name holds `windows`, `linux` or `mac`.
    pub fn channel(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Linux => "linux",
            Self::Macos => "mac",
            Self::Web => "html5",
        }
    }

    /// The name of a game's zip for this system.
    pub fn archive_name(self, game: &str) -> String {
        format!("{game}-{}.zip", self.channel())
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Windows => "Windows",
            Self::Linux => "Linux",
            Self::Macos => "macOS",
            Self::Web => "the web",
        })
    }
}
