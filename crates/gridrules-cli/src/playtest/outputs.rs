//! The report and the table of a playtest, as files.

use crate::{levels, output};
use anyhow::{Result, bail, ensure};
use gridrules::{Summary, files, report};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Page,
    Table,
}

pub struct Output<'a> {
    pub path: &'a Path,
    pub format: Format,
}

/// Finds out before a long run whether its results can be written, and at no file's cost.
pub fn check(outputs: &[Output], inputs: &[PathBuf]) -> Result<()> {
    for (at, Output { path, .. }) in outputs.iter().enumerate() {
        let shown = path.display();
        ensure!(!levels::is_level_file(path), "{shown} is a name for a level; end it in .html or .csv");
        check_is_no_input(path, inputs)?;
        let is_named_twice = outputs[..at].iter().any(|other| output::is_same_file(path, other.path));
        ensure!(!is_named_twice, "--report and --csv name the same file, {shown}; give each its own");
    }
    outputs.iter().try_for_each(Output::check_replaceable)
}

pub fn check_is_no_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if let Some(input) = inputs.iter().find(|input| output::is_same_file(path, input)) {
        bail!("{} is the same file as the input {}; choose another name", path.display(), input.display());
    }
    Ok(())
}

impl Output<'_> {
    /// Only an earlier output of the same format gives way.
    pub fn check_replaceable(&self) -> Result<()> {
        let held = output::check_writable(self.path)?;
        let (is_earlier_output, name) = match self.format {
            Format::Page => (files::is_report_page(&held), "report"),
            Format::Table => (files::is_report_table(&held), "table"),
        };
        ensure!(
            held.is_empty() || is_earlier_output,
            "{} exists and is not a {name} as gridrules wrote it, so it is left as it is; \
             choose another name, or delete it",
            self.path.display()
        );
        Ok(())
    }

    pub fn write(&self, summaries: &[Summary], problems: &[String]) -> Result<()> {
        self.write_text(&match self.format {
            Format::Page => report::html(summaries, problems),
            Format::Table => report::csv(summaries),
        })
    }

    pub fn write_text(&self, contents: &str) -> Result<()> {
        // A file may have come there during the run.
        self.check_replaceable()?;
        output::replace(self.path, contents.as_bytes())
    }
}
