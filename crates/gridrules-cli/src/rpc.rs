//! `gridrules rpc`.

use crate::input::read_line;
use anyhow::Result;
use gridrules::Engine;
use std::io::{self, Write};
use std::process::ExitCode;

pub fn run() -> Result<ExitCode> {
    let (mut engine, mut input, mut output, mut line) =
        (Engine::default(), io::stdin().lock(), io::stdout().lock(), Vec::new());
    while read_line(&mut input, &mut line)? {
        if let Some(reply) = (!line.trim_ascii().is_empty()).then(|| engine.call(&line)).flatten() {
            output.write_all((reply + "\n").as_bytes())?;
            output.flush()?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
