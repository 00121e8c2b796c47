//! `ledge lsp`: the [language service](crate::language) over the Language Server Protocol.

mod convert;
mod project;
mod requests;
mod server;

use ledge_engine::Registry;
pub use lsp_server::Connection;
use lsp_server::{Message, ProtocolError};
use lsp_types::{InitializeResult, ServerInfo};

use server::Server;

/// Why the server stopped before it was asked to.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum LspError {
    #[error("the editor broke the Language Server Protocol")]
    Protocol(#[from] ProtocolError),
    #[error("the editor's messages cannot be read")]
    Stream(#[from] std::io::Error),
    #[error("the editor left without asking the server to shut down")]
    Abandoned,
}

/// How long nothing must arrive before projects are compiled again, so that a burst of keys costs one compilation.
const QUIET: std::time::Duration = std::time::Duration::from_millis(150);

/// Serves the editor that started this program, on standard input and output.
pub fn serve_stdio(registry: Registry) -> Result<(), LspError> {
    let (connection, threads) = Connection::stdio();
    let served = serve(connection, registry);
    if !matches!(served, Err(LspError::Protocol(_))) {
        // The reading thread has ended by now, and knows why if a message was malformed.
        threads.join()?;
    }
    served
}

/// Serves an editor until it shuts the server down. Each script belongs to the nearest `project.json` above it.
pub fn serve(connection: Connection, registry: Registry) -> Result<(), LspError> {
    let (id, _) = connection.initialize_start()?;
    let server_info = Some(ServerInfo { name: "ledge".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
    let result = InitializeResult { capabilities: requests::capabilities(), server_info };
    connection.initialize_finish(id, serde_json::json!(result))?;
    let mut server = Server::new(registry);
    loop {
        let replies = match connection.receiver.recv_timeout(QUIET) {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => return Ok(()),
            Ok(Message::Request(request)) => vec![requests::answer(&mut server, request).into()],
            Ok(Message::Notification(notification)) if notification.method == "exit" => {
                return Err(LspError::Abandoned);
            }
            Ok(Message::Notification(notification)) => server.take_notice(notification),
            Ok(Message::Response(_)) => Vec::new(),
            Err(error) if error.is_timeout() => server.new_diagnostics(),
            Err(_) => return Err(LspError::Abandoned),
        };
        for reply in replies {
            connection.sender.send(reply).map_err(|_| LspError::Abandoned)?;
        }
    }
}
