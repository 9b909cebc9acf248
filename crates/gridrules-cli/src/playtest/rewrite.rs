//! Putting a tuning into a level's file, and keeping its comments and layout.

use crate::input::InputFile;
use crate::levels::{Source, has_extension};
use crate::output;
use anyhow::{Context, Result, ensure};
use gridrules::{Level, Tuning, files};
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};

pub struct Rewrite {
    /// As the tuning read it.
    file: InputFile,
}

impl Rewrite {
    /// Finds out before the search whether there is a file to write.
    pub fn prepare(source: &Source) -> Result<Self> {
        let file = source.on_disk().filter(|file| !has_extension(&file.path, "jsonl"));
        let file = file.context("--write needs a .json file that holds one level")?;
        output::check_writable(&file.path)?;
        let rewrite = Self { file: file.clone() };
        rewrite.encode(&file.decoded.written)?;
        Ok(rewrite)
    }

    fn encode(&self, written: &str) -> Result<Vec<u8>> {
        let refusal = || format!("cannot write {} back, so save it as UTF-8 first", self.file.path.display());
        self.file.decoded.encode(written).with_context(refusal)
    }

    /// Returns what to tell the user.
    pub fn finish(self, level: &Level, tuning: &Tuning) -> Result<String> {
        let InputFile { path, bytes, decoded, .. } = &self.file;
        let shown = path.display();
        let written = edited_file(&decoded.written, tuning).with_context(|| format!("cannot edit {shown}"))?;
        let contents = self.encode(&written)?;

        let mut after = self.file.clone();
        after.decoded.written = written;
        let reread = Source::File(after).level().map(|level| level.to_value());
        ensure!(
            reread.ok() == Some(tuning.apply(level)?.to_value()),
            "cannot edit {shown}; put the figures in by hand"
        );
        ensure!(
            output::check_writable(path)? == *bytes,
            "{shown} was changed during the search, and is left as it is; tune it again"
        );
        output::replace(path, &contents)?;
        Ok(format!("Wrote {shown}"))
    }
}

/// Keeps the file's line endings, and its Markdown fence.
fn edited_file(written: &str, tuning: &Tuning) -> Result<String> {
    // The parser does not end a comment at a lone carriage return.
    if written.contains('\r') && !written.contains('\n') {
        return Ok(edited_file(&written.replace('\r', "\n"), tuning)?.replace('\n', "\r"));
    }
    let json = files::unfenced(written);
    Ok(written.replacen(json, &edited(json, tuning)?, 1))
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
    tuning.time_ms.into_iter().for_each(|time_ms| set("end", "time_ms", time_ms));
    tuning.medals.iter().for_each(|(medal, &score)| set("medals", &medal.to_string(), score));
    Ok(root.to_string())
}
