//! Converts the levels of the game Juicy Match, as a model for importing one's own.
//!
//! ```sh
//! cargo run --example juicy_match -- juicy-match-levels.xml > juicy.jsonl
//! gridrules simulate juicy.jsonl
//! ```

mod convert;

use gridrules::Level;
use std::io::Write;
use std::process::ExitCode;
use std::{env, fs, io};

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args().nth(1).ok_or("name the XML file of levels")?;
    let xml = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    for level in convert::levels(&xml)? {
        // Have the engine read each level now, so that a mistake in the mapping shows here and not in the game.
        let checked = Level::from_value(&level).map_err(|error| format!("{}: {error}", level["name"]))?;
        checked.warnings().iter().for_each(|warning| eprintln!("{}: {warning}", level["name"]));
        writeln!(io::stdout(), "{level}")?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
