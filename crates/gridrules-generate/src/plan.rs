//! The plan of a campaign: each level's name, elements and first sketch. No game is played for it.

use crate::lineup::{self, Lineup};
use crate::options::GenerateOptions;
use crate::outline::Style;
use crate::palette::Element;
use crate::setup::Setup;
use crate::sketch::{Look, Sketch, Subject};
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::limits::MAX_GENERATED_LEVELS;
use gridrules_core::rules::Rng;

pub const MOST_SKETCHES: usize = 10;
/// From this sketch on, a level takes what it can get.
pub const DESPERATE_FROM: usize = 5;

/// What a level draws random numbers for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Design,
    Games,
}

pub struct Plan {
    pub setup: Setup,
    pub targets: Vec<f64>,
    pub names: Vec<String>,
    seed: u64,
    lineups: Vec<Lineup>,
    sketches: Vec<Sketch>,
    looks: Vec<Look>,
}

impl Plan {
    pub fn new(options: &GenerateOptions, seed: u64) -> Result<Self> {
        let targets = options.win_rates.clone();
        within("the number of levels", targets.len(), 1..=MAX_GENERATED_LEVELS)?;
        if let Some(rate) = targets.iter().find(|&&rate| !(rate > 0.0 && rate < 1.0)) {
            return Err(Error::params(format!("a win rate is {rate}, but must be between 0 and 1; write 0.4 for 40%")));
        }
        let rng = &mut Rng::new(seed);
        let mut setup = Setup::new(options, rng)?;
        keep_what_fits(&mut setup, rng)?;
        let mut plan = Self {
            names: names(options, &setup)?,
            lineups: lineup::plan(&targets, &setup.elements, setup.has_chosen_elements, rng)?,
            setup,
            targets,
            seed,
            sketches: Vec::new(),
            looks: Vec::new(),
        };
        for index in 0..plan.targets.len() {
            let sketch = (0..MOST_SKETCHES).find_map(|attempt| plan.draw(index, attempt, rng));
            let sketch = sketch.ok_or_else(|| no_room(&plan.subject(index, 0).needed))?;
            plan.looks.push(sketch.look.clone());
            plan.sketches.push(sketch);
        }
        Ok(plan)
    }

    pub fn seed_for(&self, purpose: Purpose, index: usize) -> u64 {
        Rng::mix(Rng::mix(!self.seed, purpose as u64), index as u64)
    }

    /// Whether players meet something new in a level.
    pub fn teaches(&self, index: usize) -> bool {
        index == 0 || self.lineups[index].new > 0
    }

    pub fn introduced(&self, index: usize) -> Vec<String> {
        let Lineup { elements, new } = &self.lineups[index];
        elements[..*new].iter().map(|&element| self.setup.elements[element].name.clone()).collect()
    }

    /// The planned sketch at first, and then others that are unlike all the planned ones.
    pub fn sketch(&self, index: usize, attempt: usize, rng: &mut Rng) -> Option<Sketch> {
        if attempt == 0 { Some(self.sketches[index].clone()) } else { self.draw(index, attempt, rng) }
    }

    fn draw(&self, index: usize, attempt: usize, rng: &mut Rng) -> Option<Sketch> {
        Sketch::unlike(&self.setup, &self.subject(index, attempt), &self.looks, rng)
    }

    /// Each later attempt asks for less, since a sketch is nearly always given up for being too hard.
    fn subject(&self, index: usize, attempt: usize) -> Subject<'_> {
        let Lineup { elements, new } = &self.lineups[index];
        let mut needed: Vec<&Element> = elements.iter().map(|&element| &self.setup.elements[element]).collect();
        let mut extras = needed.split_off(needed.len().min(1).max(*new));
        extras.truncate(extras.len().saturating_sub(attempt / 2));
        // A template may be hard enough as it is.
        if *new == 0 && self.setup.template.grids.is_some() && attempt >= MOST_SKETCHES - 2 {
            needed.clear();
        }
        let load = if extras.len() > 1 { 80 } else { 100 };
        let style = match () {
            () if self.teaches(index) || attempt >= DESPERATE_FROM => Style::Simple,
            () if needed.is_empty() => Style::Bold,
            () => Style::Any,
        };
        Subject { needed: self.setup.required.iter().chain(needed).collect(), extras, style, load: load - 6 * attempt }
    }
}

/// Leaves out the elements that find no room on these boards, unless the user asked for them.
fn keep_what_fits(setup: &mut Setup, rng: &mut Rng) -> Result<()> {
    let mut fitting = Vec::new();
    for element in [None].into_iter().chain(setup.elements.iter().map(Some)) {
        let needed = setup.required.iter().chain(element).collect();
        let subject = Subject { needed, extras: Vec::new(), style: Style::Simple, load: 100 };
        match Sketch::unlike(setup, &subject, &[], rng) {
            Some(_) => fitting.extend(element.cloned()),
            None if element.is_none() || setup.has_named_elements => return Err(no_room(&subject.needed)),
            None => {}
        }
    }
    setup.elements = fitting;
    Ok(())
}

fn no_room(elements: &[&Element]) -> Error {
    let names: Vec<String> = elements.iter().map(|element| quoted(&element.name)).collect();
    Error::params(match names.is_empty() {
        true => "no board fits both the size and the number of pairs; change the size or the moves".into(),
        false => format!("there is no room for {}; choose a larger board or other elements", names.join(" with ")),
    })
}

fn names(options: &GenerateOptions, setup: &Setup) -> Result<Vec<String>> {
    let count = options.win_rates.len();
    let digits = count.to_string().len().max(3);
    let prefix = options.prefix.as_deref().unwrap_or(setup.family.name());
    let usual = || (1..=count).map(|number| format!("{prefix}-{number:0digits$}")).collect();
    let names: Vec<String> = options.names.clone().unwrap_or_else(usual);
    if names.len() != count {
        let given = names.len();
        return Err(Error::params(format!("names has {given} entries and win_rates {count}; give one name for each")));
    }
    Ok(names)
}
