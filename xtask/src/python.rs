//! The Python package: `bindings/python`, `crates/gridrules-py`, and `pyproject.toml`.

use crate::selection::Selection;
use crate::shell::{output, root, run, target};
use crate::tools::{conda, is_installed};
use crate::transcripts;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

pub const FOLDER: &str = "bindings/python";

/// A virtual environment. It has no pip of its own, which would take longer to install than to use.
pub struct Venv(PathBuf);

/// A Python that the package supports, with pip and venv.
fn interpreter() -> Result<Command> {
    let fits = |name: &&str| {
        let probe =
            "import sys, pip, venv; assert sys.version_info >= (3, 11) and int(pip.__version__.split('.')[0]) >= 23";
        is_installed(name) && output(Command::new(name).args(["-c", probe])).is_ok()
    };
    Ok(match ["python3", "python"].into_iter().find(fits) {
        Some(name) => Command::new(name),
        None => {
            Command::new(conda(&["python=3.11", "pip"], "install Python 3.11 or later, with pip")?.join("bin/python"))
        }
    })
}

impl Venv {
    fn empty(folder: PathBuf) -> Result<Self> {
        run(interpreter()?.args(["-m", "venv", "--clear", "--without-pip"]).arg(&folder))?;
        Ok(Self(folder))
    }

    /// One with what `requirements/NAME.txt` lists. It is made again when that changes.
    pub fn of(name: &str) -> Result<Self> {
        let (folder, list) = (target().join("python").join(name), format!("{FOLDER}/requirements/{name}.txt"));
        let (installed, wanted) = (folder.join(".installed"), fs::read(root().join(&list))?);
        if fs::read(&installed).ok().as_ref() == Some(&wanted) {
            return Ok(Self(folder));
        }
        let venv = Self::empty(folder)?;
        run(venv.pip_install()?.args(["--requirement", &list]))?;
        fs::write(installed, wanted)?;
        Ok(venv)
    }

    /// One of its programs with its arguments, to run at the root of the repository.
    pub fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let mut command = Command::new(self.0.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(program));
        command.args(arguments.split_whitespace()).current_dir(root());
        command
    }

    fn pip_install(&self) -> Result<Command> {
        let mut pip = interpreter()?;
        pip.args(["-m", "pip", "--python"]).arg(&self.0).current_dir(root());
        pip.args(["install", "--quiet", "--no-compile", "--disable-pip-version-check", "--no-warn-script-location"]);
        Ok(pip)
    }

    pub fn install(&self, wheel: &Path) -> Result<()> {
        run(self.pip_install()?.args(["--no-index", "--force-reinstall"]).arg(wheel))
    }
}

/// Builds the wheel, and gives its path.
pub fn wheel(selection: &Selection, profile: &str) -> Result<PathBuf> {
    let (tools, folder) = (Venv::of("build")?, target().join("python/wheel").join(profile));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut maturin = tools.command(&format!("maturin build --quiet --profile {profile} {}", selection.features()));
    maturin.arg("--interpreter").arg(tools.command("python").get_program());
    run(maturin.arg("--out").arg(&folder))?;
    Ok(fs::read_dir(folder)?.next().context("maturin made no wheel")??.path())
}

pub fn test() -> Result<()> {
    // Most of the build is one crate on one core, which leaves the other for this.
    let linting = thread::spawn(|| {
        let venv = Venv::of("test")?;
        ["ruff format --check", "ruff check", "mypy"].into_iter().try_for_each(|line| run(&mut venv.command(line)))?;
        anyhow::Ok(venv)
    });
    let wheel = wheel(&Selection::default(), "quick");
    let (venv, wheel) = (linting.join().expect("linting does not panic")?, wheel?);

    let fresh = env::temp_dir().join(format!("gridrules-venv-{}", std::process::id()));
    let checked = check_alone(fresh.clone(), &wheel);
    fs::remove_dir_all(fresh).ok();
    checked?;

    venv.install(&wheel)?;
    // The part `rust` leaves the command there. Building it again would double the time of this part.
    let command = target().join(format!("debug/gridrules{}", env::consts::EXE_SUFFIX));
    run(venv.command("python -m pytest --quiet").envs(command.exists().then_some(("GRIDRULES_COMMAND", command))))
}

/// The wheel must work with no other package, and far from its sources.
fn check_alone(folder: PathBuf, wheel: &Path) -> Result<()> {
    let venv = Venv::empty(folder)?;
    venv.install(wheel)?;
    let script = |name: &str| {
        let mut python = venv.command("python -I");
        python.arg(root().join(FOLDER).join("tests").join(name)).current_dir(&venv.0);
        python
    };
    run(&mut script("alone.py"))?;
    transcripts::check("Python", false, || Ok(script("relay.py")))
}
