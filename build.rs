//! Compiles the schemas, translations and resources that the programs embed,
//! so that `cargo run` and `cargo install` need no installed data files.
//!
//! Everything is found by scanning `data/` and `po/`: a new file needs no
//! entry here.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const RESOURCE_PREFIX: &str = "/org/parlour/Games";
/// Folders of `data/` that are embedded whole, under their own name.
const RESOURCE_FOLDERS: [&str; 3] = ["shell", "mines", "backgammon"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for folder in ["data", "po"] {
        if Path::new(folder).exists() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    compile_schemas(&out);
    compile_catalogues(&out);
    compile_resources(&out);
}

fn compile_schemas(out: &Path) {
    run(Command::new("glib-compile-schemas")
        .args(["--strict", "data", "--targetdir"])
        .arg(out));
}

/// Writes `catalogues.rs`, a table of languages and their compiled catalogues.
fn compile_catalogues(out: &Path) {
    let mut table = String::from("&[\n");
    for source in files_under(Path::new("po"), Some("po")) {
        let language = source.file_stem().unwrap_or_default().to_string_lossy();
        let compiled = out.join(format!("{language}.mo"));
        run(Command::new("msgfmt").arg("-o").arg(&compiled).arg(&source));
        writeln!(table, "({language:?}, include_bytes!({compiled:?})),").expect("a string grows");
    }
    table.push(']');
    fs::write(out.join("catalogues.rs"), table).expect("OUT_DIR is writable");
}

fn compile_resources(out: &Path) {
    let mut entries = String::new();
    let mut add = |file: &Path, alias: &Path| {
        let (file, alias) = (file.display(), alias.display());
        writeln!(entries, r#"<file alias="{alias}">{file}</file>"#).expect("a string grows");
    };
    for icon in files_under(Path::new("data/icons"), Some("svg")) {
        let name = icon.file_name().unwrap_or_default();
        add(&icon, &Path::new("icons/scalable/apps").join(name));
    }
    for folder in RESOURCE_FOLDERS {
        for file in files_under(&Path::new("data").join(folder), None) {
            add(&file, file.strip_prefix("data").expect("found under data"));
        }
    }
    let manifest = out.join("parlour.gresource.xml");
    let xml = format!(
        "<gresources><gresource prefix=\"{RESOURCE_PREFIX}\">\n{entries}</gresource></gresources>\n"
    );
    fs::write(&manifest, xml).expect("OUT_DIR is writable");
    run(Command::new("glib-compile-resources")
        .arg("--target")
        .arg(out.join("parlour.gresource"))
        .arg(manifest));
}

/// The files at any depth under `folder`, hidden ones aside, in a stable order.
fn files_under(folder: &Path, extension: Option<&str>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if extension.is_none_or(|wanted| path.extension().is_some_and(|e| e == wanted)) {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn run(command: &mut Command) {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().unwrap_or_else(|error| {
        panic!("cannot run {program} ({error}); build-aux/run installs what the build needs")
    });
    assert!(status.success(), "{program} failed");
}
