//! What a Windows game's file holds.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use editpe::{Image, ResourceDirectory};
use image::RgbaImage;
use ledge_tests::{Level, png};
use ledge_tools::export::{System, Target, export};
use serde_json::json;
use tempfile::TempDir;

use super::{
    contents::packed_in,
    corridor,
    fakes::{export_for, write_runtime},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn exported(level: &Level) -> Image<'static> {
    let folder = TempDir::new().unwrap();
    Image::parse_file(export_for(System::Windows, level, folder.path(), "game").unwrap().path).unwrap()
}

fn resources(level: &Level) -> ResourceDirectory {
    exported(level).resource_directory().unwrap().clone()
}

fn with_icon(picture: Vec<u8>) -> Level {
    corridor().project(json!({ "window": { "icon": "icon.png" } })).file("icon.png", picture)
}

/// The pictures of the program's icon, put together into an .ico file as Windows would find them.
fn icons(level: &Level) -> Vec<RgbaImage> {
    let resources = resources(level);
    let all_of = |kind: u16| -> Vec<Vec<u8>> {
        let table = resources.root().get(editpe::ResourceEntryName::ID(kind.into())).unwrap().as_table().unwrap();
        let languages = table.entries().into_iter().map(|name| table.get(name).unwrap().as_table().unwrap());
        languages.map(|it| it.get(it.entries()[0]).unwrap().as_data().unwrap().data().to_vec()).collect()
    };
    let (group, pictures) = (all_of(editpe::constants::RT_GROUP_ICON).remove(0), all_of(editpe::constants::RT_ICON));
    let decode = |entry: &[u8]| {
        let picture = &pictures[usize::from(entry[12]) - 1];
        let file = [&[0, 0, 1, 0, 1, 0], &entry[..12], &22_u32.to_le_bytes(), picture].concat();
        let image = ico::IconDir::read(std::io::Cursor::new(file)).unwrap().entries()[0].decode().unwrap();
        RgbaImage::from_raw(image.width(), image.height(), image.into_rgba_data()).unwrap()
    };
    group[6..].chunks(14).map(decode).collect()
}

fn visible_colors(picture: &RgbaImage) -> BTreeSet<[u8; 4]> {
    picture.pixels().map(|pixel| pixel.0).filter(|color| color[3] > 0).collect()
}

#[test]
fn its_name_ends_in_exe_once() {
    let folder = TempDir::new().unwrap();
    for (out, name) in [("Game 1.2", "Game 1.2.exe"), ("Game.EXE", "Game.EXE")] {
        assert!(export_for(System::Windows, &corridor(), folder.path(), out).unwrap().path.ends_with(name));
    }
}

#[test]
fn it_opens_no_console() {
    assert_eq!(exported(&corridor()).subsystem(), 2);
}

#[test]
fn it_says_that_it_is_dpi_aware() {
    assert!(resources(&corridor()).get_manifest().unwrap().unwrap().contains("PerMonitorV2"));
}

#[test]
fn it_has_the_name_of_the_game() {
    let name = "Été <&> 日本語 🎮";
    let info = resources(&corridor().project(json!({ "name": name }))).get_version_info().unwrap().unwrap();
    assert_eq!([&info.strings[0].strings["ProductName"], &info.strings[0].strings["FileDescription"]], [name; 2]);
}

#[test]
fn it_has_the_version_however_that_is_written() {
    for (written, text, numbers) in [
        (json!(null), "1.0.0", [0x1_0000, 0]),
        (json!("1.2.3.4"), "1.2.3.4", [0x1_0002, 0x3_0004]),
        (json!("v0.10-beta3"), "v0.10-beta3", [10, 0]),
        (json!("20270102"), "20270102", [0xffff_0000, 0]),
        (json!("jam"), "jam", [0, 0]),
        (json!(2), "2", [0x2_0000, 0]),
    ] {
        let info = resources(&corridor().project(json!({ "version": written }))).get_version_info().unwrap().unwrap();
        let fixed = info.info.file_version;
        assert_eq!((&*info.strings[0].strings["ProductVersion"], [fixed.major, fixed.minor]), (text, numbers));
    }
}

#[test]
fn a_game_with_no_icon_gets_one_in_every_usual_size() {
    let icons = icons(&corridor());
    let sizes: Vec<_> = icons.iter().map(RgbaImage::width).collect();
    assert_eq!(sizes, [16, 20, 24, 32, 40, 48, 64, 96, 128, 256]);
    assert!(icons.iter().all(|icon| visible_colors(icon).len() > 2));
}

#[test]
fn a_pixel_art_icon_is_enlarged_with_sharp_and_equal_pixels() {
    for icon in icons(&with_icon(png(16, 8, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE }))) {
        let (side, scale) = (icon.width(), icon.width() / 16);
        let (left, top) = ((side - 16 * scale) / 2, (side - 8 * scale) / 2);
        for (x, y, pixel) in icon.enumerate_pixels() {
            if (left..left + 16 * scale).contains(&x) && (top..top + 8 * scale).contains(&y) {
                assert_eq!(pixel.0, if ((x - left) / scale + (y - top) / scale) % 2 == 0 { RED } else { BLUE });
            } else {
                assert_eq!(pixel[3], 0, "{x}, {y} of {side}");
            }
        }
    }
}

#[test]
fn a_smooth_icon_gets_no_fringe_from_its_clear_pixels() {
    let level =
        with_icon(png(50, 50, |x, _| if x < 23 { RED } else { [0, 255, 0, 0] })).project(json!({ "art": "smooth" }));
    for icon in icons(&level) {
        let colors = visible_colors(&icon);
        assert!(colors.len() > 1 && colors.iter().all(|color| color[..3] == RED[..3]), "{colors:?}");
    }
}

#[test]
fn the_desktop_target_with_a_windows_runtime_makes_a_windows_game() {
    let folder = TempDir::new().unwrap();
    let [runtime, out] = ["runtime", "game"].map(|name| folder.path().join(name));
    write_runtime(&runtime, System::Windows);
    assert!(export(&corridor().document(), Target::Desktop, &out, Some(&runtime)).unwrap().path.ends_with("game.exe"));
}

#[test]
fn a_runtime_for_another_system_is_refused_by_name() {
    for (found, wanted) in System::ALL.into_iter().flat_map(|found| System::ALL.map(|wanted| (found, wanted))) {
        let folder = TempDir::new().unwrap();
        let [runtime, out] = ["runtime", "game"].map(|name| folder.path().join(name));
        write_runtime(&runtime, found);
        match export(&corridor().document(), wanted.target(), &out, Some(&runtime)) {
            Ok(_) => assert_eq!(found, wanted),
            Err(error) => {
                assert_eq!(
                    error.to_string(),
                    format!("{} is a runtime for {found}, not for {wanted}", runtime.display())
                )
            }
        }
    }
}

#[test]
fn a_windows_runtime_with_a_damaged_header_is_refused() {
    let folder = TempDir::new().unwrap();
    let [runtime, out] = ["runtime", "game"].map(|name| folder.path().join(name));
    fs::write(&runtime, super::contents::small_runtime(b"MZ", "")).unwrap();
    let error = export(&corridor().document(), Target::Windows, &out, Some(&runtime)).unwrap_err();
    assert!(error.to_string().contains("cannot be given the game's name and icon"), "{error}");
}

/// Signs a program in a folder with a new certificate, and checks the signature.
fn sign(folder: &Path, program: &str, signed: &str) {
    for line in [
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -addext extendedKeyUsage=codeSigning -keyout key.pem -out cert.pem",
        &format!("osslsigncode sign -certs cert.pem -key key.pem -in {program} -out {signed}"),
        &format!("osslsigncode verify -CAfile cert.pem -in {signed}"),
    ] {
        let words: Vec<_> = line.split(' ').collect();
        let output = Command::new(words[0]).args(&words[1..]).current_dir(folder).output().expect(words[0]);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
    }
}

#[test]
fn a_game_that_is_signed_afterwards_keeps_its_pack() {
    let folder = TempDir::new().unwrap();
    export_for(System::Windows, &corridor(), folder.path(), "game").unwrap();
    sign(folder.path(), "game.exe", "signed.exe");
    let [before, after] = ["game.exe", "signed.exe"].map(|name| packed_in(&folder.path().join(name)));
    assert!(before.iter().count() > 1 && before.iter().eq(after.iter()));
}

#[test]
fn a_signed_runtime_gives_the_same_game_as_an_unsigned_one() {
    let folder = TempDir::new().unwrap();
    let at = |name| folder.path().join(name);
    export_for(System::Windows, &corridor(), folder.path(), "plain").unwrap();
    sign(folder.path(), "runtime", "signed-runtime");
    export(&corridor().document(), Target::Windows, &at("other"), Some(&at("signed-runtime"))).unwrap();
    assert!(fs::read(at("plain.exe")).unwrap() == fs::read(at("other.exe")).unwrap());
}
