//! Times importing a Tiled map of four full layers, beside the `tiled` crate parsing the same file.
//!
//! `cargo bench -p ledge-tests --features peers --bench import`

use std::{fs, hint::black_box, io::Read, path::Path, time::Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ledge_editor::import::{Options, plan};
use ledge_engine::{Document, Registry};

const ROUNDS: usize = 7;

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

/// What some work gives, and how many milliseconds it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (black_box(work()), began.elapsed().as_secs_f64() * 1e3)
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

fn main() {
    let (folder, registry) = (tempfile::tempdir().unwrap(), Registry::standard());
    let file = folder.path().join("map.tmx");
    fs::write(folder.path().join("t.png"), ledge_tests::png(256, 256, |x, y| [x as u8, y as u8, 0, 255])).unwrap();
    println!("Milliseconds, each the median of {ROUNDS} rounds\n");
    println!(
        "| Map | `tiled` parses | Ledge reads | ÷ `tiled` | Writing: text | and disk |\n|---|---|---|---|---|---|"
    );
    for (side, encoding) in [(512, "zlib"), (1024, "zlib"), (2048, "zlib"), (1024, "csv")] {
        fs::write(&file, map(side, encoding)).unwrap();
        let mut rounds = [(); ROUNDS].map(|()| round(&file, &registry));
        let [peer, planning, text, disk] = [0, 1, 2, 3].map(|part| {
            rounds.sort_by(|a, b| a[part].total_cmp(&b[part]));
            rounds[ROUNDS / 2][part]
        });
        let (reading, ratio) = (planning - text, (planning - text) / peer);
        println!("| {side}×{side}, {encoding} | {peer:.0} | {reading:.0} | {ratio:.2} | {text:.0} | {disk:.0} |");
    }
}
