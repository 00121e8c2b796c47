//! Turns the README and the pages in `docs` into web pages.

use std::{collections::BTreeMap, path::Path, sync::LazyLock};

use include_dir::{Dir, include_dir};
use ledge_tools::templates::Sample;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../docs");
const README: &str = include_str!("../../../README.md");
const STYLE: &str = include_str!("style.css");

/// Each page's Markdown, by the name of its web page.
static SOURCES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let mut pages = vec![
        ("README", README),
        ("CHANGELOG", include_str!("../../../CHANGELOG.md")),
        ("LICENSE", include_str!("../../../LICENSE")),
    ];
    let in_docs = DOCS.files().filter(|file| file.path().extension() == Some("md".as_ref()));
    pages.extend(in_docs.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?))));
    pages.into_iter().map(|(name, markdown)| (page_file(name), markdown)).collect()
});

static PAGES: LazyLock<BTreeMap<&str, String>> = LazyLock::new(|| {
    // The README's table of pages is the menu beside each of them.
    let table = README.lines().skip_while(|line| *line != "## Manual").filter(|line| line.starts_with('|'));
    let menu = to_html(&table.collect::<Vec<_>>().join("\n"));
    SOURCES.iter().map(|(name, markdown)| (name.as_str(), web_page(name, markdown, &menu))).collect()
});

/// Every page and picture, by its path on the site.
pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let mut files: Vec<_> = PAGES.iter().map(|(name, page)| (*name, page.as_bytes())).collect();
    let mut folders: Vec<&'static Dir> = DOCS.dirs().collect();
    while let Some(folder) = folders.pop() {
        files.extend(folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents()))));
        folders.extend(folder.dirs());
    }
    files.into_iter().chain(Sample::picture_files())
}

/// Whether the manual has this page and heading, given as a topic or as a link such as `looks.md#lights`.
pub fn contains(link: &str) -> bool {
    let heading = link.split_once('#').map(|(_, heading)| format!(" id=\"{heading}\""));
    PAGES.get(page_file(link).as_str()).is_some_and(|page| heading.is_none_or(|heading| page.contains(&heading)))
}

/// The web page that a link or a topic leads to. All pages are in one folder.
pub(super) fn page_file(link: &str) -> String {
    let path = Path::new(link.split('#').next().unwrap_or_default());
    match path.file_stem().unwrap_or_default().to_string_lossy().as_ref() {
        "README" => "index.html".into(),
        name => format!("{name}.html"),
    }
}

fn web_page(name: &str, markdown: &str, menu: &str) -> String {
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let menu = menu.replace(&format!("href=\"{name}\""), &format!("href=\"{name}\" aria-current=\"page\""));
    format!(
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\"><title>{title} - Ledge manual</title>\
         <style>{STYLE}</style><nav><a href=\"index.html\">Ledge manual</a>{menu}</nav><main>{}</main></html>",
        to_html(markdown)
    )
}

fn to_html(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for index in 0..events.len() {
        let (event, later) = events[index..].split_first_mut().expect("the index is in range");
        match event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(heading_id(later).into()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                *dest_url =
                    dest_url.trim_start_matches("docs/").trim_start_matches("assets/samples/").to_owned().into();
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with('#') && !dest_url.contains("://") => {
                let page = page_file(dest_url);
                if SOURCES.contains_key(&page) {
                    let heading = dest_url.find('#').map_or("", |at| &dest_url[at..]);
                    *dest_url = format!("{page}{heading}").into();
                } else {
                    // The repository's other files are not in the editor, and this does not look like a link.
                    *event = Event::InlineHtml("<a>".into());
                }
            }
            _ => {}
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}

/// The id that GitHub gives the heading whose text begins these events, so that one link works in both places.
fn heading_id(events: &[Event]) -> String {
    let mut title = String::new();
    for event in events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))) {
        if let Event::Text(text) | Event::Code(text) = event {
            title += &text.to_lowercase();
        }
    }
    title.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    title.replace(' ', "-")
}
