//! A game's row in the table of games.

use crate::dyn_rules::{DynRules, Erase};
use crate::json;
use crate::sketch::BoardSketch;
use crate::spec::{LevelSpec, Limits};
use gridrules_core::error::Result;
use gridrules_core::functions::MatchOptions;
use serde_json::Value;
use std::any::{Any, TypeId};
use std::sync::Arc;

/// A row of the table. A built-in game keeps its own in a `static`, so that its code is compiled in its own crate.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub revision: u32,
    pub presets: &'static [&'static str],
    pub read: fn(Value) -> Result<Arc<dyn DynSpec>>,
    pub spec_type: fn() -> TypeId,
    #[cfg(feature = "schema")]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

impl Entry {
    pub const fn of<S: LevelSpec>() -> Self {
        Self {
            name: S::NAME,
            revision: S::REVISION,
            presets: S::PRESETS,
            read: |level| Ok(Arc::new(S::read(level)?)),
            spec_type: TypeId::of::<S>,
            #[cfg(feature = "schema")]
            schema: S::schema,
        }
    }
}

/// A [`LevelSpec`] of any game.
pub trait DynSpec: Any + Send + Sync {
    fn to_value(&self) -> Value;
    fn compile(&self) -> Result<Arc<dyn DynRules>>;
    fn match_options(&self) -> Option<MatchOptions>;
    fn pack(&self) -> Result<Vec<u8>>;
    fn sketch(&self, written: &Value) -> Option<BoardSketch>;
    fn read_limits(&self) -> Option<Limits>;
    fn with_limits(&self, limits: Limits) -> Arc<dyn DynSpec>;
}

impl<S: LevelSpec> DynSpec for S {
    fn to_value(&self) -> Value {
        json::write(self)
    }

    fn compile(&self) -> Result<Arc<dyn DynRules>> {
        self.build(Erase)
    }

    fn match_options(&self) -> Option<MatchOptions> {
        LevelSpec::match_options(self)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        LevelSpec::pack(self)
    }

    fn sketch(&self, written: &Value) -> Option<BoardSketch> {
        LevelSpec::sketch(self, written)
    }

    fn read_limits(&self) -> Option<Limits> {
        let mut spec = self.clone();
        let (end, medals) = spec.limits()?;
        Some(Limits { end: end.clone(), medals: medals.clone() })
    }

    fn with_limits(&self, limits: Limits) -> Arc<dyn DynSpec> {
        let mut spec = self.clone();
        if let Some((end, medals)) = spec.limits() {
            *end = limits.end;
            *medals = limits.medals;
        }
        Arc::new(spec)
    }
}
