//! `./run runtime` and `./run package`, with stand-ins for the compilers.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use ledge_tests::repository;
use tempfile::TempDir;

/// Writes a program that holds its profile and its target, or for the editor a script that exports blank files.
const CARGO: &str = r#"
command=$1 system=
[ "$command" != pkgid ] || exec echo 'path+file:///editor#ledge-editor@9.9.9'
[ "$command" != run ] || { mkdir -p "${!#}"; exec cp "${@: -2:1}" "${!#}/runtime_bg.wasm"; }
while shift; do
    case ${1:-} in
    --profile) profile=$2 ;; --target) system=$2 ;; --package) names+=("$2") ;; --bin) own=$2 ;;
    --no-default-features) features=' for players' ;;
    esac
done
for name in ${own:-${names[@]}}; do
    file=$PWD/target/$system/$profile/${name%-editor}
    [[ $system != *windows* ]] || file+=.exe
    mkdir -p "${file%/*}"
    if [ "$name" = ledge-editor ]; then cp bin/editor "$file"; else echo "$name $profile${system:+ $system}$features" >"$file"; fi
    echo "{\"executable\":\"$file\",\"fresh\":false}"
done
"#;

/// Exports a game of `SIZE_windows`, `SIZE_linux` or `SIZE_web` random bytes.
const EDITOR: &str = r#"
[ "$1" = export ] || exit 0
size=SIZE_$4 out=$6
case $4 in windows) out=${out%.exe}.exe ;; web) mkdir "$out" && out+=/game.pack ;; esac
head -c "${!size:-1000}" /dev/urandom >"$out"
"#;

const PACKAGE: &str = "target/package/ledge-9.9.9-x86_64-unknown-linux-gnu";

struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        for folder in ["bin", "docs", "runtime/page"] {
            fs::create_dir_all(checkout.path(folder)).unwrap();
        }
        for file in ["run", "README.md", "CHANGELOG.md", "LICENSE", "runtime/page/index.html", "runtime/page/loader.js"]
        {
            fs::copy(repository().join(file), checkout.path(file)).unwrap();
        }
        for (name, script) in [
            ("cargo", CARGO),
            ("editor", EDITOR),
            ("rustc", "echo x86_64-unknown-linux-gnu"),
            ("rustup", ""),
            ("x86_64-w64-mingw32-gcc", ""),
            ("dpkg-query", "echo install ok installed"),
        ] {
            fs::write(checkout.path("bin/script"), format!("#!/usr/bin/env bash\n{script}\n")).unwrap();
            // Another process writes it, since a program cannot be started while any thread's child has it open.
            assert!(
                Command::new("install")
                    .args(["script", name])
                    .current_dir(checkout.path("bin"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        checkout
    }

    fn path(&self, inner: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(inner)
    }

    fn read(&self, inner: &str) -> String {
        fs::read_to_string(self.path(inner)).expect(inner).trim().into()
    }

    /// Gives whether it worked, and its messages.
    fn run(&self, arguments: &[&str], sizes: &[(&str, &str)]) -> (bool, String) {
        let mut command = Command::new("bash");
        command.arg("run").args(arguments).current_dir(self.0.path()).env_remove("CARGO_TARGET_DIR");
        command.env("PATH", format!("{}:{}", self.path("bin").display(), env::var("PATH").unwrap()));
        let output = command.envs(sizes.iter().copied()).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
    }

    fn succeeds(&self, arguments: &[&str]) {
        let (has_worked, said) = self.run(arguments, &[]);
        assert!(has_worked, "{said}");
    }

    /// The mode and the name of each runtime in the package's archive.
    fn packaged_runtimes(&self) -> Vec<String> {
        let listing =
            Command::new("tar").arg("-tvf").arg(self.path(format!("{PACKAGE}.tar.gz"))).output().unwrap().stdout;
        let listing = String::from_utf8(listing).unwrap();
        let lines = listing.lines().filter(|line| line.contains("/ledge-runtime") || line.ends_with(".wasm"));
        let mut found: Vec<_> = lines
            .map(|line| format!("{} {}", &line[..4], line.split_once('/').unwrap().1.split_once('/').unwrap().1))
            .collect();
        found.sort();
        found
    }
}

#[test]
fn each_runtime_is_built_for_shipping_where_the_editor_looks_for_it() {
    let checkout = Checkout::new();
    for (system, file, built) in [
        ("linux", "ledge-runtime-linux", "ledge-runtime ship"),
        ("windows", "ledge-runtime-windows.exe", "ledge-runtime ship x86_64-pc-windows-gnu"),
        ("web", "ledge-web/runtime_bg.wasm", "ledge-runtime web wasm32-unknown-unknown"),
    ] {
        checkout.succeeds(&["runtime", system]);
        assert_eq!(checkout.read(&format!("target/release/{file}")), format!("{built} for players"));
    }
}

#[test]
fn a_games_own_runtime_gets_its_name() {
    let checkout = Checkout::new();
    for (system, file) in
        [("linux", "runtime-linux"), ("windows", "runtime-windows.exe"), ("web", "web/runtime_bg.wasm")]
    {
        checkout.succeeds(&["runtime", system, "my folder", "magnets"]);
        assert!(checkout.read(&format!("my folder/magnets-{file}")).starts_with("magnets-runtime"));
    }
}

#[test]
fn a_runtime_that_needs_another_machine_is_refused() {
    let (has_worked, said) = Checkout::new().run(&["runtime", "macos"], &[]);
    assert!(!has_worked && said.contains("only on macos"), "{said}");
}

#[test]
fn a_package_holds_the_runtimes_that_can_be_built_here() {
    let checkout = Checkout::new();
    checkout.succeeds(&["package"]);
    assert_eq!(
        checkout.packaged_runtimes(),
        [
            "-rw- ledge-web/runtime_bg.wasm",
            "-rwx ledge-runtime",
            "-rwx ledge-runtime-linux",
            "-rwx ledge-runtime-windows.exe"
        ]
    );
    assert_eq!(checkout.read(&format!("{PACKAGE}/ledge-runtime")), "ledge-runtime ship");
}

#[test]
fn a_package_takes_the_runtimes_that_were_built_elsewhere() {
    let checkout = Checkout::new();
    fs::create_dir(checkout.path("given")).unwrap();
    for name in ["ledge-runtime-linux", "ledge-runtime-macos"] {
        fs::write(checkout.path("given").join(name), "given").unwrap();
    }
    checkout.succeeds(&["package", "given"]);
    assert_eq!(checkout.read(&format!("{PACKAGE}/ledge-runtime-linux")), "given");
    assert!(checkout.packaged_runtimes().contains(&"-rwx ledge-runtime-macos".into()));
}

#[test]
fn there_is_no_package_if_the_template_is_too_large_on_any_system() {
    let checkout = Checkout::new();
    for (system, fits, too_large) in
        [("linux", "11200000", "11200001"), ("windows", "11200000", "11200001"), ("web", "2490000", "2500000")]
    {
        let name = format!("SIZE_{system}");
        assert!(checkout.run(&["package"], &[(&name, fits)]).0);
        let (has_worked, said) = checkout.run(&["package"], &[(&name, too_large)]);
        assert!(!has_worked && said.contains(&format!("too large for {system}")), "{said}");
        assert!(!checkout.path(format!("{PACKAGE}.tar.gz")).exists());
    }
}
