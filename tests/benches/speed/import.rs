//! Times importing a Tiled map of four full layers, beside the `tiled` crate parsing the same file.

use std::{fs, io::Read, path::Path};

use base64::prelude::{BASE64_STANDARD, Engine};
use ledge_engine::{Document, Registry};
use ledge_tools::import::{Options, plan};

use crate::table::{lone_row, median, row, shown, timed};

const ROUNDS: usize = 5;

/// Random tiles are the worst case for compression, and for the length of what is written.
fn map(side: usize, encoding: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let layers = (1..=4).map(|id| {
        let gids = (0..side * side).map(|_| random.u32(1..=256));
        let data = if encoding == "csv" {
            format!(r#"<data encoding="csv">{}</data>"#, gids.map(|gid| gid.to_string()).collect::<Vec<_>>().join(","))
        } else {
            let (bytes, mut packed): (Vec<u8>, _) = (gids.flat_map(u32::to_le_bytes).collect(), Vec::new());
            flate2::read::ZlibEncoder::new(&bytes[..], Default::default()).read_to_end(&mut packed).unwrap();
            format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, BASE64_STANDARD.encode(packed))
        };
        format!(r#"<layer id="{id}" name="{id}" width="{side}" height="{side}">{data}</layer>"#)
    });
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="256" columns="16">
        <image source="t.png" width="256" height="256"/></tileset>{}</map>"#,
        layers.collect::<String>()
    )
}

/// One round's times: the peer; the import up to its files' text; making that text alone; and the disk.
fn round(file: &Path, registry: &Registry) -> [f64; 4] {
    let project = tempfile::tempdir().unwrap();
    let (_, peer) = timed(|| tiled::Loader::new().load_tmx_map(file).unwrap());
    let (planned, planning) = timed(|| plan(file, project.path(), &Options::default(), registry).unwrap());
    let ((), disk) = timed(|| planned.write().unwrap());
    let document = Document::open(project.path(), registry.clone()).unwrap();
    let (_, text) = timed(|| document.file("scenes/map.json").unwrap().to_text(registry));
    [peer, planning, text, disk]
}

pub fn tiled_maps() {
    let (folder, registry) = (tempfile::tempdir().unwrap(), Registry::standard());
    let file = folder.path().join("map.tmx");
    fs::write(folder.path().join("t.png"), ledge_tests::png(256, 256, |x, y| [x as u8, y as u8, 0, 255])).unwrap();
    for (side, encoding) in [(512, "zlib"), (2048, "zlib"), (1024, "csv")] {
        fs::write(&file, map(side, encoding)).unwrap();
        let rounds = [(); ROUNDS].map(|()| round(&file, &registry));
        let [peer, planning, text, disk] = [0, 1, 2, 3].map(|part| median(ROUNDS, |round| rounds[round][part]));
        row(
            &format!("Importing four {encoding} layers of {side}×{side}"),
            planning - text,
            "the `tiled` crate's parse",
            peer,
        );
        lone_row("Writing that import: its text, and the disk", &format!("{}, {}", shown(text), shown(disk)));
    }
}
