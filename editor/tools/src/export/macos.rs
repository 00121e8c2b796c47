//! The files of a macOS app. The runtime's bytes stay as they are, since a changed Mach-O program cannot be signed.

use std::io::{self, Cursor};

use icns::{IconElement, IconFamily, IconType};
use image::ImageFormat;
use ledge_engine::Content;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{ExportError, archive::Entry, icon::Icon, version};

/// Where the runtime looks for its game.
pub const PACK: &str = "Contents/Resources/game.pack";

/// The sizes that are stored as PNG files. macOS scales these for a small icon on a display that is not dense.
const ICON_TYPES: [IconType; 8] = [
    IconType::RGBA32_16x16_2x,
    IconType::RGBA32_32x32_2x,
    IconType::RGBA32_128x128,
    IconType::RGBA32_128x128_2x,
    IconType::RGBA32_256x256,
    IconType::RGBA32_256x256_2x,
    IconType::RGBA32_512x512,
    IconType::RGBA32_512x512_2x,
];

const PLIST_DOCTYPE: &str =
    r#"plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd""#;

/// The files in `NAME.app`.
pub fn app(runtime: Vec<u8>, content: &Content, packed: &[u8]) -> Result<Vec<Entry>, ExportError> {
    Ok(vec![
        Entry::file("Contents/Info.plist", info_plist(content)?),
        Entry::program(&program_path(content), runtime),
        Entry::file("Contents/Resources/icon.icns", icns_file(&Icon::of(content))?),
        Entry::file(PACK, packed.to_vec()),
    ])
}

pub fn program_path(content: &Content) -> String {
    format!("Contents/MacOS/{}", program_name(content))
}

/// Unpacking may change the Unicode form of an accented name, which would then differ from the one that was signed.
fn program_name(content: &Content) -> String {
    Some(content.project.file_name()).filter(|name| name.is_ascii()).unwrap_or_else(|| "game".into())
}

/// It follows the name of the saves' folder, which no other game has and which lasts through updates.
fn bundle_identifier(content: &Content) -> String {
    let allowed = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.to_ascii_lowercase().to_string(),
        _ if letter.is_ascii() => "-".into(),
        _ => format!("{:x}", u32::from(letter)),
    };
    format!("ledge-games.{}", content.project.store_name().chars().map(allowed).collect::<String>())
}

fn info_plist(content: &Content) -> io::Result<Vec<u8>> {
    // XML has no way to write these.
    let name = content
        .project
        .name
        .replace(|letter: char| letter.is_control() || letter == '\u{fffe}' || letter == '\u{ffff}', " ");
    let [major, minor, patch, _] = version::numbers(&content.project.version.to_string());
    let version = format!("{major}.{minor}.{patch}");
    let strings: [(&str, &str); 11] = [
        ("CFBundleDisplayName", &name),
        ("CFBundleExecutable", &program_name(content)),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &bundle_identifier(content)),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", "11.0"),
    ];
    let mut xml = Writer::new_with_indent(Vec::new(), b'\t', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.write_event(Event::DocType(BytesText::from_escaped(PLIST_DOCTYPE)))?;
    xml.create_element("plist").with_attribute(("version", "1.0")).write_inner_content(|xml| {
        xml.create_element("dict").write_inner_content(|xml| {
            for (key, text) in strings {
                xml.create_element("key").write_text_content(BytesText::new(key))?;
                xml.create_element("string").write_text_content(BytesText::new(text))?;
            }
            xml.create_element("key").write_text_content(BytesText::new("NSHighResolutionCapable"))?;
            xml.create_element("true").write_empty()?;
            Ok(())
        })?;
        Ok(())
    })?;
    Ok(xml.into_inner())
}

fn icns_file(icon: &Icon) -> Result<Vec<u8>, ExportError> {
    let mut family = IconFamily::new();
    for kind in ICON_TYPES {
        let mut png = Cursor::new(Vec::new());
        icon.at_size(kind.pixel_width()).write_to(&mut png, ImageFormat::Png)?;
        family.elements.push(IconElement::new(kind.ostype(), png.into_inner()));
    }
    let mut file = Vec::new();
    family.write(&mut file)?;
    Ok(file)
}
