//! The command, run as users run it.

mod board_games;
mod calibrate;
mod encodings;
mod examples;
mod generate;
mod inspect;
mod outputs;
mod pack;
mod play;
mod rpc;
mod saves;
mod shared_files;
mod simulate;
mod tuning;
mod workbooks;

use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

/// An empty folder to run in.
struct Desk(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails_with(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{}: {}", self.status, self.err);
    }
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file in and below the folder.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = BTreeMap::new();
        let mut folders = vec![self.path("")];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    files.insert(path.clone(), fs::read(path).unwrap());
                }
            }
        }
        files
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridrules"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::piped());
        command
    }

    fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // A command that fails early closes its input unread.
        thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        // `convert` writes in the encoding that it read.
        let out = String::from_utf8_lossy(&output.stdout).into_owned();
        let err = String::from_utf8(output.stderr).unwrap();
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    assert!(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())).status().unwrap().success());
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in ["", "dance", "simulate", "simulate match3 --games 0", "simulate match3 --bot best"] {
        assert_eq!(Desk::new().run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn the_schema_fits_the_shipped_levels() {
    let printed = Desk::new().run("schema").out;
    let schema = jsonschema::validator_for(&serde_json::from_str(&printed).unwrap()).unwrap();
    let in_folder = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in in_folder(in_project("levels")).flat_map(in_folder) {
        let mut level: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        assert_eq!(schema.validate(&level).map_err(|error| error.to_string()), Ok(()), "{path:?}");
        assert!(schema.is_valid(&gridrules::Level::from_value(&level).unwrap().to_value()), "{path:?}");
        level["colums"] = 9.into();
        assert!(!schema.is_valid(&level), "{path:?}");
    }
}
