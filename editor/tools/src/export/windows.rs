//! Gives a Windows runtime a game's icon, name and version.

use std::{error::Error, io};

use editpe::{
    DataDirectoryType, Image, ResourceEntryName, VersionInfo, VersionStringTable,
    constants::{
        CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, PE_64_MAGIC, PE_PTR_OFFSET, RT_GROUP_ICON,
        RT_ICON, RT_MANIFEST, RT_VERSION, VS_FILE_DESCRIPTION, VS_FILE_VERSION, VS_PRODUCT_NAME, VS_PRODUCT_VERSION,
    },
    types::{FixedFileInfo, VersionU16, VersionU32},
};
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};
use ledge_engine::{Content, project::ProjectSettings};

use super::{icon::Icon, version};

/// Says that the game draws in the display's own pixels, so that Windows does not blur it by scaling.
const MANIFEST: &str = include_str!("windows.manifest");

/// What Explorer and the taskbar ask for, at display scales from 100 % to 200 %.
const ICON_SIZES: [u32; 10] = [16, 20, 24, 32, 40, 48, 64, 96, 128, 256];

type Failure = Box<dyn Error + Send + Sync>;

/// The runtime as a game's program, before the pack is put after it.
pub fn with_resources(runtime: Vec<u8>, content: &Content) -> Result<Vec<u8>, Failure> {
    let mut image = Image::parse(without_signature(runtime)?)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    // A linker may have added its own under another language, which Windows could then prefer.
    for kind in [RT_ICON, RT_GROUP_ICON, RT_VERSION, RT_MANIFEST] {
        resources.root_mut().remove(ResourceEntryName::ID(kind.into()));
    }
    resources.set_main_icon(ico_file(&Icon::of(content))?)?;
    resources.set_version_info(&version_info(&content.project))?;
    resources.set_manifest(MANIFEST)?;
    image.set_resource_directory(resources)?;
    // Set here and not in the runtime's source, so that `ledge-runtime` itself can still print to a console.
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

/// A signed runtime's signature would not hold for the game, and would keep the game from being signed.
fn without_signature(mut program: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let image = Image::parse(&program[..])?;
    let table = image.data_directory(DataDirectoryType::CertificateTable).copied();
    let Some(table) = table.filter(|table| table.size > 0) else { return Ok(program) };
    // The table's entry is the fifth data directory, after the PE signature, the COFF header and the optional header.
    let header = u32::from_le_bytes(program[PE_PTR_OFFSET as usize..][..4].try_into()?) as usize;
    let optional_header = if image.standard_header().magic == PE_64_MAGIC { 112 } else { 96 };
    program[header + 24 + optional_header + 4 * 8..][..8].fill(0);
    // Unlike the other directories' addresses, this one is an offset in the file.
    program.truncate(table.virtual_address as usize);
    Ok(program)
}

fn ico_file(icon: &Icon) -> io::Result<Vec<u8>> {
    let mut directory = IconDir::new(ResourceType::Icon);
    for side in ICON_SIZES {
        directory.add_entry(IconDirEntry::encode(&IconImage::from_rgba_data(
            side,
            side,
            icon.at_size(side).into_raw(),
        ))?);
    }
    let mut file = Vec::new();
    directory.write(&mut file)?;
    Ok(file)
}

fn version_info(project: &ProjectSettings) -> VersionInfo {
    let text = project.version.to_string();
    let [major, minor, patch, build] = version::numbers(&text).map(u32::from);
    let numbers = VersionU32 { major: major << 16 | minor, minor: patch << 16 | build };
    // The Task Manager and the firewall call a program by its description.
    let strings = [
        (VS_FILE_DESCRIPTION, &project.name),
        (VS_FILE_VERSION, &text),
        (VS_PRODUCT_NAME, &project.name),
        (VS_PRODUCT_VERSION, &text),
    ];
    VersionInfo {
        info: FixedFileInfo { file_version: numbers, product_version: numbers, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.into_iter().map(|(key, text)| (key.into(), text.clone())).collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}
