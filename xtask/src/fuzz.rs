//! libFuzzer on the targets in `fuzz/`. It needs a C++ compiler, but no nightly Rust.

use crate::shell::{self, cargo, on_all_cores, output, target};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::{env, fs};

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

pub fn run(only: Option<&str>) -> Result<()> {
    let about = output(Command::new("rustc").arg("-vV"))?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: ")).context("rustc names no host")?;
    // With a target named, build scripts are spared the flags.
    let mut build = cargo(&format!("build -p gridrules-fuzz --features libfuzzer --target {host}"));
    shell::run(build.env("RUSTFLAGS", COVERAGE).env("CARGO_INCREMENTAL", "0"))?;
    let program = target().join(host).join("debug/fuzz");
    let listed = output(&mut Command::new(&program))?;
    let chosen: Vec<&str> = listed.lines().filter(|name| only.is_none_or(|only| only == *name)).collect();
    ensure!(!chosen.is_empty(), "there is no such target; use one of: {}", listed.trim().replace('\n', ", "));

    let seconds = env::var("FUZZ_SECONDS").unwrap_or("300".into());
    on_all_cores(&chosen, |name| {
        let folder = target().join("fuzz");
        let (corpus, log) = (folder.join(name), folder.join(format!("{name}.log")));
        fs::create_dir_all(&corpus)?;
        let mut fuzzer = Command::new(&program);
        fuzzer.arg(&corpus).args([format!("-max_total_time={seconds}"), format!("-artifact_prefix={name}-")]);
        fuzzer.args(["-timeout=30", "-rss_limit_mb=1024", "-close_fd_mask=1"]).current_dir(&folder);
        fuzzer.env("FUZZ_TARGET", name).env("FUZZ_CORPUS", &corpus).stderr(fs::File::create(&log)?);
        ensure!(fuzzer.status()?.success(), "{name} found a fault; see {}", log.display());
        println!("{name}: {}", fs::read_to_string(log)?.lines().last().unwrap_or_default());
        Ok(())
    })
}
