//! Putting a tuning into a level's file, and keeping its comments and layout.

use crate::disk;
use crate::levels::{Source, has_extension};
use anyhow::{Context, Result, bail, ensure};
use gridrules::{Level, Tuning};
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use std::fs;
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Rewrite {
    path: PathBuf,
    /// As the tuning read it.
    text: String,
}

impl Rewrite {
    /// Finds out before the search whether there is a file to write.
    pub fn prepare(source: &Source) -> Result<Self> {
        match source {
            Source::File(path, text) if path != Path::new("-") && !has_extension(path, "jsonl") => {
                disk::check_writable(path)?;
                Ok(Self { path: path.clone(), text: text.clone() })
            }
            _ => bail!("--write needs a .json file that holds one level"),
        }
    }

    /// Returns what to tell the user.
    pub fn finish(self, level: &Level, tuning: &Tuning) -> Result<String> {
        let Self { path, text } = &self;
        let shown = path.display();
        ensure!(
            disk::read_text(path)? == *text,
            "{shown} was changed during the search, and is left as it is; tune it again"
        );
        let edited = edited(text, tuning).with_context(|| format!("cannot edit {shown}"))?;
        let reread = Source::File(path.clone(), edited.clone()).level().map(|level| level.to_value());
        ensure!(
            reread.ok() == Some(tuning.apply(level)?.to_value()),
            "cannot edit {shown}; put the figures in by hand"
        );

        let stored = fs::read(path)?;
        let line_end = if stored.contains(&b'\r') { "\r\n" } else { "\n" };
        let is_utf8 = str::from_utf8(&stored).is_ok() && !stored.contains(&0);
        // With the mark, the editors that save other encodings see that this is UTF-8.
        let mark = if stored.starts_with(BYTE_ORDER_MARK.as_bytes()) || !is_utf8 { BYTE_ORDER_MARK } else { "" };
        disk::write_atomically(path, &format!("{mark}{}", edited.replace('\n', line_end)))?;
        Ok(format!("Wrote {shown}{}", if is_utf8 { "" } else { ", as UTF-8" }))
    }
}

fn edited(text: &str, tuning: &Tuning) -> Result<String> {
    let root = CstRootNode::parse(text, &Default::default())?;
    let level = root.object_value().context("it is not a JSON object")?;
    let set = |part: &str, key: &str, number: u64| {
        let spelled = |object: &CstObject, key: &str| {
            let names = object.properties().into_iter().filter_map(|own| own.name()?.decoded_value().ok());
            names.into_iter().find(|name| name.eq_ignore_ascii_case(key)).unwrap_or(key.into())
        };
        let (object, value) =
            (level.object_value_or_set(&spelled(&level, part)), CstInputValue::Number(number.to_string()));
        match object.get(&spelled(&object, key)) {
            Some(property) => property.set_value(value),
            None => drop(object.append(key, value)),
        }
    };
    tuning.moves.into_iter().for_each(|moves| set("end", "moves", moves.into()));
    tuning.medals.iter().for_each(|(medal, &score)| set("medals", &medal.to_string(), score));
    Ok(root.to_string())
}
