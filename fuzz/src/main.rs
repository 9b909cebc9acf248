//! libFuzzer on the target that `FUZZ_TARGET` names. It first writes that target's seeds into `FUZZ_CORPUS`.
//!
//! With no target, it lists them. `cargo xtask fuzz` builds and runs it.

#![no_main]

use gridrules_fuzz::{TARGETS, Target};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, process};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let named = TARGETS.iter().find(|target| env::var("FUZZ_TARGET").is_ok_and(|name| name == target.name));
    named.unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        process::exit(0)
    })
});

fn sow() {
    let (seeds, Some(folder)) = ((TARGET.seeds)(), env::var_os("FUZZ_CORPUS")) else { return };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| (TARGET.run)(input));
