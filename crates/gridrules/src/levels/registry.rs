//! The table of games: the built-in ones, and those that the program has registered.

use crate::dynamic::{DynRules, Erase};
use crate::error::{Error, Result, quoted};
use crate::functions::MatchOptions;
use crate::games::LevelSpec;
use crate::notation::json;
use serde_json::Value;
use std::any::{Any, TypeId};
use std::sync::{Arc, PoisonError, RwLock};

static REGISTERED: RwLock<Vec<Entry>> = RwLock::new(Vec::new());

/// Adds a game to this process, so that levels, saves and calls can name it. Adding it again does nothing.
///
/// # Errors
/// Another game has its name, or the name has more than lower-case letters, digits and underscores.
pub fn register<S: LevelSpec>() -> Result<()> {
    let is_allowed = |letter: u8| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == b'_';
    if S::NAME.is_empty() || !S::NAME.bytes().all(is_allowed) {
        let name = quoted(S::NAME);
        return Err(Error::params(format!("a game cannot be called {name}; use only a to z, digits and underscores")));
    }
    let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
    let namesake = BUILT_IN.iter().chain(&*registered).find(|game| game.name == S::NAME);
    match namesake.map(|game| (game.spec_type)()) {
        None => registered.push(Entry::of::<S>()),
        Some(known) if known == TypeId::of::<S>() => {}
        Some(_) => return Err(Error::params(format!("another game is called {}; pick another name", quoted(S::NAME)))),
    }
    Ok(())
}

/// Every game, the built-in ones first.
pub(crate) fn games() -> Vec<Entry> {
    let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
    [BUILT_IN, &registered].concat()
}

/// A row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub name: &'static str,
    pub revision: u32,
    pub presets: &'static [&'static str],
    pub(super) read: fn(Value) -> Result<Arc<dyn DynSpec>>,
    spec_type: fn() -> TypeId,
    #[cfg(feature = "schema")]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

impl Entry {
    const fn of<S: LevelSpec>() -> Self {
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
pub(super) trait DynSpec: Any + Send + Sync {
    fn to_value(&self) -> Value;
    fn compile(&self) -> Result<Arc<dyn DynRules>>;
    fn match_options(&self) -> Option<MatchOptions>;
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
}

macro_rules! built_in {
    ($($when:meta => $spec:ty,)*) => {
        const BUILT_IN: &[Entry] = &[$(#[cfg($when)] Entry::of::<$spec>(),)*];

        #[cfg(test)]
        impl super::Level {
            /// Hands the rules of a built-in game to `visitor`, with their type.
            pub(crate) fn visit<V: crate::games::Visitor>(&self, visitor: V) -> Result<V::Output> {
                $(#[cfg($when)]
                if let Some(spec) = self.spec::<$spec>() {
                    return spec.build(visitor);
                })*
                panic!("{} is not built in", self.game())
            }
        }
    };
}

built_in! {
    feature = "match3" => crate::games::match3::Spec,
    feature = "blast" => crate::games::blast::Spec,
    feature = "columns" => crate::games::columns::Spec,
    feature = "link" => crate::games::link::Spec,
    feature = "2048" => crate::games::twenty48::Spec,
    feature = "merge" => crate::games::merge::Spec,
    feature = "gomoku" => crate::games::gomoku::Spec,
    feature = "xiangqi" => crate::games::xiangqi::Spec,
    feature = "chess" => crate::games::chess::Spec,
    feature = "jungle" => crate::games::jungle::Spec,
    test => crate::games::toy::Spec,
}
