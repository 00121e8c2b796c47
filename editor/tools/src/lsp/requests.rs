//! The answers to the editor's questions about a place in a script.

use ledge_engine::{Document, content::asset_kind, schema::Link};
use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionOptions, CompletionTextEdit, Documentation, Hover,
    HoverContents, Location, MarkupContent, MarkupKind, OneOf, ServerCapabilities, SignatureHelp, SignatureHelpOptions,
    SignatureInformation, TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit,
    request::{Completion, GotoDefinition, HoverRequest, Request as _, SignatureHelpRequest},
};
use serde_json::{Value, json};

use super::{
    convert,
    server::{OpenScript, Server},
};
use crate::language::{Completions, Script, Symbol, SymbolKind};

pub(super) fn capabilities() -> ServerCapabilities {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters(Completions::TRIGGERS),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,"),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

pub(super) fn answer(server: &mut Server, Request { id, method, params }: Request) -> Response {
    let ask: fn(&OpenScript, &Document, usize) -> Value = match method.as_str() {
        Completion::METHOD => |open, document, at| json!(completions(&open.script, document, at)),
        HoverRequest::METHOD => |open, document, at| json!(hover(&open.script, document, at)),
        SignatureHelpRequest::METHOD => |open, document, at| json!(signature(&open.script, document, at)),
        GotoDefinition::METHOD => |open, document, at| json!(definition(open, document, at)),
        _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("{method} is not served")),
    };
    match serde_json::from_value::<TextDocumentPositionParams>(params) {
        Ok(place) => {
            let found = server.script(&place.text_document.uri);
            let at = |open: &OpenScript| convert::offset(&open.script, place.position);
            Response::new_ok(id, found.map(|(open, document)| ask(open, document, at(open))))
        }
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, format!("{method}: {error}")),
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn documentation(symbol: &Symbol) -> Option<Documentation> {
    (!symbol.doc.is_empty()).then(|| Documentation::MarkupContent(markdown(symbol.doc.clone())))
}

fn completions(script: &Script, document: &Document, at: usize) -> CompletionList {
    let Completions { span, symbols } = script.completions(document, at);
    let range = convert::range(script, span);
    let item = |(rank, symbol): (usize, &Symbol)| CompletionItem {
        label: symbol.name.clone(),
        kind: Some(match symbol.kind {
            SymbolKind::Function => CompletionItemKind::FUNCTION,
            SymbolKind::Callback => CompletionItemKind::EVENT,
            SymbolKind::Property => CompletionItemKind::PROPERTY,
            SymbolKind::Variable => CompletionItemKind::VARIABLE,
            SymbolKind::Constant => CompletionItemKind::CONSTANT,
            SymbolKind::Module => CompletionItemKind::MODULE,
            SymbolKind::Keyword => CompletionItemKind::KEYWORD,
            SymbolKind::File => CompletionItemKind::FILE,
            SymbolKind::Name => CompletionItemKind::VALUE,
        }),
        detail: Some(symbol.signature.clone()),
        documentation: documentation(symbol),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, script.insertion(symbol, at).into()))),
        ..Default::default()
    };
    // The list has only what fits the letters so far, and a `/` in a string brings more.
    CompletionList { is_incomplete: true, items: symbols.iter().enumerate().map(item).collect() }
}

fn hover(script: &Script, document: &Document, at: usize) -> Option<Hover> {
    let (span, symbol) = script.symbol_at(document, at)?;
    let text = format!("```rhai\n{}\n```\n{}", symbol.signature, symbol.doc);
    Some(Hover { contents: HoverContents::Markup(markdown(text)), range: Some(convert::range(script, span)) })
}

fn signature(script: &Script, document: &Document, at: usize) -> Option<SignatureHelp> {
    let symbol = script.called_at(document, at)?;
    let documentation = documentation(&symbol);
    let signature =
        SignatureInformation { label: symbol.signature, documentation, parameters: None, active_parameter: None };
    Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter: None })
}

fn definition(open: &OpenScript, document: &Document, at: usize) -> Option<Location> {
    let location = open.script.definition(document, at)?;
    // A text editor has no use for a sound or an image.
    if matches!(asset_kind(&location.path), Some(Link::Image | Link::Sound | Link::Font)) {
        return None;
    }
    let range = if location.path == open.script.path() {
        convert::range(&open.script, location.span)
    } else {
        convert::range(&Script::of(document, &location.path)?, location.span)
    };
    Some(Location::new(convert::uri_of(&open.folder.join(&location.path))?, range))
}
