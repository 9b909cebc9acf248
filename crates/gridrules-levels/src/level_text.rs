//! A level as the text of its file.

use crate::draft::Draft;
use crate::include::{self, Fetch};
use crate::meta::{self, Meta};
use crate::sketch::{self, Sketch};
use crate::{Level, jsonc};
use gridrules_core::error::{ErrorKind, Result};
use serde_json::Value;

/// JSON that may have comments, and may name shared files. Whoever has the files hands them over by a [`Fetch`].
pub struct LevelText<'a> {
    text: &'a str,
    json: Value,
}

impl<'a> LevelText<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        Ok(Self { text, json: jsonc::read_json(text)? })
    }

    /// Whether this is a shared file, which a search for levels passes over.
    pub fn is_shared(&self) -> bool {
        include::is_shared(&self.json)
    }

    /// Names a level that has no name of its own.
    pub fn or_named(mut self, name: &str) -> Self {
        if !self.is_shared()
            && let Some(fields) = self.json.as_object_mut()
            && !fields.keys().any(|key| key.eq_ignore_ascii_case("name"))
        {
            fields.insert("name".into(), name.into());
        }
        self
    }

    pub fn level(&self, fetch: Fetch) -> Result<Level> {
        Level::from_draft(self.draft(fetch)?)
    }

    /// Checks the level, and gives it as strict JSON that needs no other file. No default is written out.
    pub fn whole_json(&self, fetch: Fetch) -> Result<String> {
        let draft = self.draft(fetch)?;
        let text = meta::level_text(&draft.fields.clone().into(), draft.meta.as_ref());
        Level::from_draft(draft).map(|_| text)
    }

    /// As much of the level as can be read, for an editor.
    pub fn sketch(&self, fetch: Fetch) -> Result<Sketch> {
        sketch::sketch(&self.json, fetch).map_err(|error| error.blame(ErrorKind::InvalidLevel))
    }

    /// Asks for each file that the level includes, and does not check the level itself.
    pub fn fetch_all(&self, fetch: Fetch) -> Result<()> {
        self.draft(fetch).map(drop)
    }

    fn draft(&self, fetch: Fetch) -> Result<Draft> {
        let mut draft = Draft::of(&self.json, fetch).map_err(|error| error.blame(ErrorKind::InvalidLevel))?;
        if draft.meta.is_some() {
            draft.meta = Meta::find(self.text, &[])?.or(draft.meta);
        }
        Ok(draft)
    }
}
