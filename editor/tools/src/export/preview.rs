//! Serves a web game to this computer alone, since browsers do not run one from a folder.

use std::{path::Path, sync::Arc, thread};

use tiny_http::{Header, Request, Response, Server};

use super::{ExportError, Site, web::PAGE};

/// A server on the loopback address. It stops when this is dropped.
pub struct Preview {
    server: Arc<Server>,
    /// The game's page.
    pub url: String,
}

impl Preview {
    /// Serves these files and nothing else, on a port that is free.
    pub fn start(site: Site) -> Result<Self, ExportError> {
        let server = Server::http("127.0.0.1:0").map_err(ExportError::NoPreview)?;
        // Other pages that are open in the browser cannot guess this.
        let folder = format!("/{:016x}/", fastrand::u64(..));
        let preview = Self { url: format!("http://{}{folder}", server.server_addr()), server: Arc::new(server) };
        let server = preview.server.clone();
        thread::spawn(move || server.incoming_requests().for_each(|request| answer(request, &folder, &site)));
        Ok(preview)
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn answer(request: Request, folder: &str, site: &Site) {
    let name = request.url().split('?').next().and_then(|path| path.strip_prefix(folder));
    let found = name.and_then(|name| site.get_key_value(if name.is_empty() { PAGE } else { name }));
    let response = found.map_or(Response::from_string("Not found").with_status_code(404), |(name, bytes)| {
        let kind = match Path::new(name).extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("txt") => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        Response::from_data(&**bytes).with_header(Header::from_bytes("Content-Type", kind).expect("it is ASCII"))
    });
    // A browser that has gone away needs no answer.
    _ = request.respond(response);
}
