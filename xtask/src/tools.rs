//! Finding the programs that the chores need, and installing those that are missing.

use crate::shell::{cargo, output, root, run, succeeds};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The last Rust for which conda-forge has the standard libraries of other targets.
const CONDA_RUST: &str = "1.94.0";

/// Outside the checkout, so that all clones share it.
fn cache() -> Result<PathBuf> {
    let usual = || {
        let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
        base.map(|base| base.join("gridrules"))
    };
    env::var_os("GRIDRULES_CACHE")
        .map(PathBuf::from)
        .or_else(usual)
        .context("set GRIDRULES_CACHE to a folder for tools")
}

/// The folder of an environment with these packages of conda-forge. `otherwise` says how to do without.
pub fn conda(packages: &[&str], otherwise: &str) -> Result<PathBuf> {
    let prefix = cache()?.join(packages.join("+").replace('=', "-"));
    let finished = prefix.join(".finished");
    if !finished.exists() {
        ensure!(is_installed("micromamba"), "{otherwise}, or install micromamba so that conda-forge's can be fetched");
        eprintln!("installing {} into {}", packages.join(" "), prefix.display());
        let mut create = Command::new("micromamba");
        create.args(["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        run(create.arg(&prefix).args(packages)).context(otherwise.to_owned())?;
        fs::write(finished, "")?;
    }
    Ok(prefix)
}

pub fn is_installed(program: &str) -> bool {
    succeeds(Command::new(program).arg("--version"))
}

/// A program that finds itself and its fellows in `folder` first.
fn program_in(folder: &Path, program: &str) -> Result<Command> {
    let others = env::var_os("PATH").unwrap_or_default();
    let mut command = Command::new(folder.join(program));
    command.env("PATH", env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&others)))?);
    Ok(command)
}

/// A cargo command that builds for another target.
pub fn cross_cargo(target: &str, arguments: &str) -> Result<Command> {
    let libraries = output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    let add = || succeeds(Command::new("rustup").args(["target", "add", target]).current_dir(root()));
    let arguments = format!("{arguments} --target {target}");
    if Path::new(libraries.trim()).exists() || add() {
        return Ok(cargo(&arguments));
    }
    let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{target}={CONDA_RUST}")];
    let advice = format!("Rust has no library for {target}; run `rustup target add {target}`");
    let programs = conda(&[&packages[0], &packages[1]], &advice)?.join("bin");
    let mut command = program_in(&programs, "cargo")?;
    command.args(arguments.split_whitespace()).env("RUSTC", programs.join("rustc")).current_dir(root());
    Ok(command)
}

/// `node`, `npm` or `npx` with its arguments, to run in a folder of the repository.
pub fn node(folder: &str, line: &str) -> Result<Command> {
    let mut words = line.split_whitespace();
    let program = words.next().context("a command needs a program")?;
    let mut command = match (is_installed("node"), cfg!(windows) && program != "node") {
        (true, true) => Command::new(format!("{program}.cmd")),
        (true, false) => Command::new(program),
        (false, _) => program_in(&conda(&["nodejs=22"], "install Node.js 20 or later")?.join("bin"), program)?,
    };
    command.args(words).current_dir(root().join(folder));
    Ok(command)
}

/// Installs what a folder's lock file lists, unless that has been done since the file changed.
pub fn npm_install(folder: &str) -> Result<()> {
    let lock = fs::read(root().join(folder).join("package-lock.json"))?;
    let installed = root().join(folder).join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        output(&mut node(folder, "npm ci --no-audit --no-fund --ignore-scripts --loglevel=error")?)?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

/// `dotnet` with its arguments.
pub fn dotnet(arguments: &str) -> Result<Command> {
    let has_sdk = output(Command::new("dotnet").arg("--list-sdks"))
        .is_ok_and(|sdks| sdks.lines().any(|sdk| sdk.starts_with("8.")));
    let mut command = match has_sdk {
        true => Command::new("dotnet"),
        false => program_in(&conda(&["dotnet-sdk=8"], "install the .NET 8 SDK")?.join("lib/dotnet"), "dotnet")?,
    };
    let quiet = ["DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE"];
    command.args(arguments.split_whitespace()).envs(quiet.map(|name| (name, "true")));
    // So that it needs no ICU.
    command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "true").env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false");
    Ok(command)
}

pub fn cargo_deny() -> Result<Command> {
    let program = match (is_installed("cargo-deny"), is_installed("micromamba")) {
        (true, _) => "cargo-deny".into(),
        (_, true) => conda(&["cargo-deny=0.19"], "run `cargo install cargo-deny`")?.join("bin/cargo-deny"),
        _ => {
            run(cargo("install --locked cargo-deny@^0.19 --root").arg(cache()?))?;
            cache()?.join("bin/cargo-deny")
        }
    };
    let mut command = Command::new(program);
    command.current_dir(root());
    Ok(command)
}

/// Installs Debian's `packages` if one of the `programs` is missing.
pub fn apt(programs: &[&str], packages: &[&str]) -> Result<()> {
    if programs.iter().all(|program| is_installed(program)) {
        return Ok(());
    }
    let apt_get = |arguments: &[&str]| {
        output(Command::new("apt-get").args(["-qq", "--yes"]).args(arguments).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    let install = |_| apt_get(&[&["install", "--no-install-recommends"], packages].concat());
    let advice =
        || format!("this needs {}; on Debian: sudo apt-get install {}", programs.join(" and "), packages.join(" "));
    apt_get(&["update"]).and_then(install).map(drop).with_context(advice)
}
