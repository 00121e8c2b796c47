//! The least that passes for a runtime of each system, and an editor that has such runtimes beside it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use ledge_tests::Level;
use ledge_tools::export::{ExportError, Exported, System, Target, export};
use tempfile::TempDir;

use super::{built, contents::small_runtime, corridor};

/// The bytes of a runtime that has every standard component but one.
pub fn runtime_without(system: System, component: &str) -> Vec<u8> {
    match system {
        System::Windows => pe_file(&small_runtime(b"", component)),
        System::Linux => small_runtime(b"\x7fELF", component),
        System::Macos => small_runtime(b"\xcf\xfa\xed\xfe", component),
        System::Web => small_runtime(b"\0asm", component),
    }
}

/// Writes a runtime: a file, or for the web a folder.
pub fn write_runtime(path: &Path, system: System) {
    let program = runtime_without(system, "");
    fs::create_dir_all(if system == System::Web { path } else { path.parent().unwrap() }).unwrap();
    if system != System::Web {
        return fs::write(path, program).unwrap();
    }
    fs::write(path.join("runtime_bg.wasm"), program).unwrap();
    for name in ["index.html", "loader.js", "runtime.js"] {
        fs::write(path.join(name), name).unwrap();
    }
}

/// A 64-bit console program with one section, which holds `data`.
fn pe_file(data: &[u8]) -> Vec<u8> {
    let size = data.len().next_multiple_of(0x200) as u32;
    let mut file = vec![0; 0x400];
    let mut put = |at: usize, bytes: &[u8]| file[at..at + bytes.len()].copy_from_slice(bytes);
    let (coff, optional, section) = (0x84, 0x98, 0x188);
    put(0, b"MZ");
    put(0x80, b"PE");
    put(section, b".rdata");
    for (at, number) in [
        (0x3c, 0x80),
        (coff, 0x1_8664),        // x86-64, and one section
        (coff + 16, 0x22_00f0),  // the optional header's size, and "executable"
        (optional, 0x20b),       // PE32+
        (optional + 32, 0x1000), // alignment in memory
        (optional + 36, 0x200),  // alignment in the file
        (optional + 56, 0x1000 + size.next_multiple_of(0x1000)),
        (optional + 60, 0x400), // the size of the headers
        (optional + 68, 3),     // the console subsystem
        (optional + 108, 16),   // the number of data directories
        (section + 8, size),
        (section + 12, 0x1000),
        (section + 16, size),
        (section + 20, 0x400),
        (section + 36, 0x4000_0040), // readable data
    ] {
        put(at, &u32::to_le_bytes(number));
    }
    file.extend(data);
    file.resize(0x400 + size as usize, 0);
    file
}

/// Exports a level to `out` in a folder, with a runtime for a system.
pub fn export_for(system: System, level: &Level, folder: &Path, out: &str) -> Result<Exported, ExportError> {
    write_runtime(&folder.join("runtime"), system);
    export(&level.document(), system.target(), &folder.join(out), Some(&folder.join("runtime")))
}

/// The real editor in a folder of its own, with no runtime beside it, and a project in `game`.
pub struct Installation {
    root: TempDir,
    pub editor: PathBuf,
}

impl Installation {
    /// Puts the editor at a path in a new folder.
    pub fn new(editor: &str) -> Self {
        // A hard link must stay on one file system. The folder is deep enough not to lie in this checkout's target.
        let root = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let editor = root.path().join(editor);
        fs::create_dir_all(editor.parent().unwrap()).unwrap();
        fs::hard_link(built("ledge"), &editor).unwrap();
        corridor().write(&root.path().join("game"));
        Self { root, editor }
    }

    pub fn path(&self, inner: &str) -> PathBuf {
        self.root.path().join(inner)
    }

    pub fn add_runtime(&self, name: &str, system: System) {
        write_runtime(&self.editor.with_file_name(name), system);
    }

    /// Exports the project to `out`. Gives whether that worked, and all that was printed.
    pub fn export(&self, target: Target) -> (bool, String) {
        let target = format!("{target:?}").to_lowercase();
        let mut command = Command::new(&self.editor);
        command.current_dir(self.root.path()).args(["export", "game", "--out", "out", "--target", &target]);
        let output = command.output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
    }
}
