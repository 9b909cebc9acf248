//! `gridrules export` and `gridrules import`.

use crate::input::EncodingFlag;
use crate::text;
use anyhow::Result;
use gridrules::files::{self, WorkbookOptions};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridrules export levels/match3 --out book.xlsx")]
pub struct ExportArgs {
    /// Files, folders, games' names or JSON
    #[arg(required = true)]
    levels: Vec<PathBuf>,
    /// The workbook to write, whose name ends in .xlsx
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write over a workbook that is there
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

const IMPORT_EXAMPLES: &str = "Examples:
  gridrules import book.xlsx --out edited
  gridrules import book.xlsx --out levels/match3 --replace";

#[derive(clap::Args)]
#[command(after_help = IMPORT_EXAMPLES)]
pub struct ImportArgs {
    /// A workbook that export wrote
    file: PathBuf,
    /// The folder for the levels. If anything is wrong, nothing is written
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Write over files that differ from the workbook. Those that do not are never touched
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

pub fn export(args: &ExportArgs) -> Result<ExitCode> {
    let options = WorkbookOptions::default().with_replace(args.replace).with_encoding(args.encoding.get());
    let exported = files::export_levels(&args.levels, &args.out, options)?;
    warn(&exported.notes);
    say(&format!("Wrote {} to {}", counted(exported.levels, "level"), args.out.display()))
}

pub fn import(args: &ImportArgs) -> Result<ExitCode> {
    let options = WorkbookOptions::default().with_replace(args.replace).with_encoding(args.encoding.get());
    let imported = match files::import_levels(&args.file, &args.out, options) {
        Ok(imported) => imported,
        Err(faults) => {
            faults.to_string().lines().for_each(|fault| text::note(&format!("error: {fault}")));
            return Ok(ExitCode::FAILURE);
        }
    };
    warn(&imported.notes);
    let written = format!("Wrote {} in {}", counted(imported.written.len(), "file"), args.out.display());
    match imported.unchanged.len() {
        0 => say(&written),
        count => say(&format!("{written}; {count} had not changed")),
    }
}

fn warn(notes: &[String]) {
    notes.iter().for_each(|note| text::note(&format!("warning: {note}")));
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn say(line: &str) -> Result<ExitCode> {
    writeln!(io::stdout(), "{}", text::inert(line))?;
    Ok(ExitCode::SUCCESS)
}
