//! What the Python package needs beyond the calls. None of it is promised to others.

use super::params::Params;
use super::{Engine, generating, playtests};
use gridrules_core::error::Result;
use gridrules_generate::Campaign;
use gridrules_levels::Level;
use gridrules_playtest::Playtest;
use gridrules_spec::json;

#[doc(hidden)]
impl Engine {
    /// An engine with a copy of one game or of none, for a call that may be given up half way.
    pub fn aside(&self, id: Option<u64>) -> Self {
        let games = id.and_then(|id| Some((id, self.games.get(&id)?.clone()))).into_iter().collect();
        let mut aside = Self::default();
        (aside.games, aside.last_id) = (games, self.last_id);
        aside
    }

    /// Takes over what a call has made of an [`Self::aside`].
    pub fn adopt(&mut self, aside: Self) {
        self.games.extend(aside.games);
        self.last_id = self.last_id.max(aside.last_id);
    }

    /// Plans the campaign that the parameters of the `generate` call describe.
    pub fn plan_campaign(params: &str) -> Result<Campaign> {
        generating::plan(&Params::new(json::parse(params)?, generating::GENERATE)?)
    }

    /// Reads the parameters of the `simulate` call.
    pub fn read_playtest(params: &str) -> Result<(Level, Playtest)> {
        let params = Params::new(json::parse(params)?, playtests::SIMULATE)?;
        Ok((params.level()?, playtests::read(&params, Playtest::default())?))
    }
}
