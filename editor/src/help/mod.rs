//! The manual, which is built into the editor and read in the user's browser.

mod site;

use std::io;

use ledge_tools::export::{ExportError, Preview};

pub use site::{contains, files};

/// A place in the manual: a page's name, and perhaps a heading's id, as in `looks#lights`.
pub type Topic = &'static str;

/// Why the manual could not be shown.
#[derive(Debug, thiserror::Error)]
pub enum HelpError {
    /// No port could be opened.
    #[error("The manual could not be opened: {0}")]
    Server(#[from] ExportError),
    /// The system would not start a browser.
    #[error("No browser could be started ({cause}). The manual is at {url}")]
    Browser {
        /// The page's address.
        url: String,
        /// What the system said.
        cause: io::Error,
    },
}

/// Opens an address.
pub type Browser = Box<dyn FnMut(&str) -> io::Result<()>>;

/// Shows the manual.
///
/// It is served to this computer alone, rather than written to files, because systems drop the `#heading` from a
/// file's address, and a browser in a sandbox cannot read the editor's data folder.
pub struct Help {
    /// The system's browser, unless a test replaces it.
    pub browser: Browser,
    /// Started when it is first needed.
    server: Option<Preview>,
}

impl Default for Help {
    fn default() -> Self {
        Self { browser: Box::new(|url| open::that_detached(url)), server: None }
    }
}

impl Help {
    /// Opens the manual at a topic, and gives its address.
    pub(crate) fn open(&mut self, topic: Topic) -> Result<String, HelpError> {
        let server = match self.server.take() {
            Some(server) => server,
            None => Preview::start(files().map(|(name, bytes)| (name.into(), bytes.to_vec())).collect())?,
        };
        let mut url = format!("{}{}", self.server.insert(server).url, site::page_file(topic));
        if let Some((_, heading)) = topic.split_once('#') {
            url = format!("{url}#{heading}");
        }
        match (self.browser)(&url) {
            Ok(()) => Ok(url),
            Err(cause) => Err(HelpError::Browser { url, cause }),
        }
    }
}

/// Where the manual explains a type of component. For a game's own, that is the page on writing one.
pub fn component_topic(name: &str) -> Topic {
    match name {
        "Script" => "scripts",
        "SpriteRenderer" => "fields#spriterenderer",
        "Animator" => "editor#animation",
        "Text" => "text",
        "Particles" => "sound#particles",
        "AudioSource" => "sound#sound",
        "Menu" => "menus#menus",
        "Tilemap" => "editor#tiles",
        "BoxCollider2D" => "movement#colliders",
        "CircleCollider2D" => "terrain#circles",
        "Rigidbody2D" => "movement#bodies",
        "PlayerController" => "movement#the-player",
        "PathMover" => "movement#moving-platforms",
        "Patrol" | "Health" | "Hazard" | "Checkpoint" => "movement#danger",
        "Navigator" => "terrain#chasing",
        "SceneExit" => "movement#scenes-and-rooms",
        "Camera" => "fields#camera",
        "Properties" => "importing#objects-and-prefabs",
        "Light" => "looks#lights",
        "Panel" | "Bar" | "Slider" => "interface#a-first-panel",
        "Layout" => "interface#layouts",
        "Button" => "interface#buttons-and-the-focus",
        "TextField" => "interface#text-fields",
        "Dialogue" => "dialogue",
        _ => "rust",
    }
}
