//! The manual: its examples, links and pictures, and the editor's ways to it.

mod commands;
mod examples;
mod help;
mod links;
mod stage;

use std::{fmt, fs};

use ledge_tests::repository;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

struct Page {
    /// From the repository's root.
    path: String,
    markdown: String,
}

/// A block of code in a page.
struct Example {
    page: String,
    line: usize,
    language: String,
    code: String,
}

impl fmt::Display for Example {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.page, self.line)
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<Page> {
    let names = repository().join("docs").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let in_docs = names.map(|name| format!("docs/{}", name.display())).filter(|path| path.ends_with(".md"));
    let paths = in_docs.chain(["README.md".into(), "CHANGELOG.md".into()]);
    paths.map(|path| Page { markdown: read(&path), path }).collect()
}

impl Page {
    fn parse(&self) -> Parser<'_> {
        Parser::new_ext(&self.markdown, Options::ENABLE_TABLES)
    }

    fn examples(&self) -> Vec<Example> {
        let mut examples = Vec::new();
        let mut events = self.parse().into_offset_iter();
        while let Some((event, range)) = events.next() {
            let language = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => language.to_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
                _ => continue,
            };
            let mut code = String::new();
            while let Some((Event::Text(text), _)) = events.next() {
                code += &text;
            }
            let line = self.markdown[..range.start].matches('\n').count() + 1;
            examples.push(Example { page: self.path.clone(), line, language, code });
        }
        examples
    }
}

fn all_examples() -> Vec<Example> {
    pages().iter().flat_map(Page::examples).collect()
}

/// Fails with all of the faults at once, since a page is mended as a whole.
#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
