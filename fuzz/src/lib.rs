//! Each target takes any bytes, and panics only at a bug.

mod calls;
mod players;
mod readers;
mod requests;
mod seeds;
mod workbooks;

// The protocols belong to the command, which is no library.
macro_rules! of_the_command {
    ($($name:ident = $path:literal,)*) => { $(#[allow(dead_code, unused_imports)] #[path = $path] mod $name;)* };
}

of_the_command! {
    engine = "../../crates/gridrules-cli/src/engine/mod.rs",
    input = "../../crates/gridrules-cli/src/input.rs",
    levels = "../../crates/gridrules-cli/src/levels.rs",
    mechanics = "../../crates/gridrules-cli/src/mechanics.rs",
    output = "../../crates/gridrules-cli/src/output.rs",
    sides = "../../crates/gridrules-cli/src/sides.rs",
    text = "../../crates/gridrules-cli/src/text.rs",
}

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Good inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: &[Target] = &[
    Target { name: "grid", run: readers::grid, seeds: seeds::grids },
    Target { name: "level", run: readers::level, seeds: seeds::levels },
    Target { name: "workbook", run: workbooks::read, seeds: workbooks::seeds },
    Target { name: "rule", run: readers::rule, seeds: seeds::rules },
    Target { name: "save", run: readers::save, seeds: seeds::saves },
    Target { name: "pack", run: players::pack, seeds: players::packs },
    Target { name: "resume", run: players::resume, seeds: players::starts },
    Target { name: "player_save", run: players::save, seeds: players::saves },
    Target { name: "position", run: readers::position, seeds: seeds::positions },
    Target { name: "record", run: readers::record, seeds: seeds::records },
    Target { name: "chess_record", run: readers::chess_record, seeds: seeds::chess_records },
    Target { name: "requests", run: requests::calls, seeds: seeds::requests },
    Target { name: "protocols", run: requests::protocols, seeds: seeds::protocols },
    Target { name: "calls", run: calls::run, seeds: seeds::calls },
];

/// An input that once found a bug is kept as `findings/<target>-<what it found>`.
#[test]
fn every_seed_and_every_finding_passes() {
    for Target { name, run, seeds } in TARGETS {
        let findings = seeds::files("fuzz/findings", &format!("{name}-"));
        let seeds = seeds();
        assert!(!seeds.is_empty(), "{name}");
        seeds.iter().chain(&findings).for_each(|input| run(input));
    }
}
