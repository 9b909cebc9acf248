//! The options of a campaign, checked and made ready.

use crate::family::Family;
use crate::options::GenerateOptions;
use crate::palette::{Element, Library, Role, element_names};
use crate::template::Template;
use gridrules_core::error::{Error, Result, quoted, within};
use gridrules_core::rules::Rng;
use gridrules_levels::{no_files, shared_objects};

const USUAL_MOVES: [u32; 2] = [15, 40];
const MAX_MOVES: u32 = 200;
const SIDES: std::ops::RangeInclusive<u32> = 5..=20;
const MAX_ELEMENTS: usize = 200;

pub struct Setup {
    pub family: Family,
    pub template: Template,
    pub library: Library,
    pub rows: Option<u32>,
    pub cols: Option<u32>,
    /// The lowest and the highest move limit; in link, number of pairs.
    pub moves: [u32; 2],
    /// In link, whether the pairs may be more or fewer than that, since the user chose a size that asks for it.
    pub size_comes_first: bool,
    /// In the order in which they come in.
    pub elements: Vec<Element>,
    /// Whether the user named them, so that each has to appear.
    pub has_named_elements: bool,
    /// Whether all are to come in, even if the campaign is short: named ones, and a few of the user's own.
    pub has_chosen_elements: bool,
    /// Those that the template's fixed goals ask for, and that it does not put on the board itself.
    pub required: Vec<Element>,
}

impl Setup {
    pub fn new(options: &GenerateOptions, rng: &mut Rng) -> Result<Self> {
        let family = Family::of(&options.game)?;
        let template = match &options.template {
            Some(written) => {
                Template::read(family, written, options.keep.as_deref()).map_err(|error| error.at("template"))?
            }
            None if options.keep.is_some() => {
                return Err(Error::params("keep names the parts of a template, but there is none; give one"));
            }
            None => Template::blank(family),
        };
        let shared = shared_objects(&options.include, &mut no_files)?;
        let own: Vec<String> = shared.iter().flat_map(element_names).map(String::from).collect();
        let library = Library::new(family, shared, &template.definitions);
        let rows = side("rows", options.rows, template.rows)?;
        let cols = side("cols", options.cols, template.cols)?;
        let mut setup = Self {
            family,
            rows,
            cols,
            moves: moves(options.moves, template.moves)?,
            size_comes_first: options.moves.is_none() && (template.grids.is_some() || !suits_usual_pairs(rows, cols)),
            elements: Vec::new(),
            has_named_elements: options.elements.is_some(),
            has_chosen_elements: options.elements.is_some() || (1..=options.win_rates.len() / 2).contains(&own.len()),
            required: required(&template, &library),
            template,
            library,
        };
        let names = options.elements.clone().unwrap_or_else(|| setup.usual_elements(own, rng));
        setup.take_elements(&names).map_err(|error| error.at("elements"))?;
        Ok(setup)
    }

    /// The user's own, or else the game's. Those that the template has are on every level already.
    fn usual_elements(&self, own: Vec<String>, rng: &mut Rng) -> Vec<String> {
        let mut names = own;
        if names.is_empty() {
            for stage in self.family.stock_elements() {
                let mut stage: Vec<String> = stage.iter().map(|&name| name.into()).collect();
                rng.shuffle(stage.len(), |a, b| stage.swap(a, b));
                names.extend(stage);
            }
        }
        let known: Vec<String> = self.template.goal_subjects().chain(self.template.names_drawn.clone()).collect();
        names.retain(|name| !known.contains(&name.to_lowercase()));
        names
    }

    fn take_elements(&mut self, names: &[String]) -> Result<()> {
        within("their number", names.len(), 0..=MAX_ELEMENTS)?;
        for name in names {
            let element = self.library.element(name)?;
            if self.elements.iter().chain(&self.required).all(|known| known.name != element.name) {
                self.elements.push(element);
            }
        }
        // A buried item comes after a ground of the campaign, and lies under it.
        let is_ground = |element: &Element| element.role == Role::Ground && element.is_destructible;
        if let Some(ground) = self.elements.iter().position(is_ground) {
            let cover = Some(Box::new(self.elements[ground].clone()));
            let buried = self.elements.iter_mut().filter(|element| element.role == Role::Buried);
            buried.for_each(|element| element.companion.clone_from(&cover));
            if let Some(first) = self.elements[..ground].iter().position(|element| element.role == Role::Buried) {
                self.elements[first..=ground].rotate_right(1);
            }
        }
        Ok(())
    }
}

fn side(name: &str, given: Option<u32>, of_template: Option<u32>) -> Result<Option<u32>> {
    match (given, of_template) {
        (Some(given), Some(kept)) if given != kept => Err(Error::params(format!(
            "{name} is {given}, but the template has {kept}; leave {name} out, or keep neither its shape nor its pieces"
        ))),
        (Some(given), None) => within(name, given, SIDES).map(Some),
        _ => Ok(of_template),
    }
}

fn moves(given: Option<[u32; 2]>, kept: Option<u32>) -> Result<[u32; 2]> {
    if given.is_some() && kept.is_some() {
        return Err(Error::params(format!("moves is given twice, also by {} in keep; leave one out", quoted("moves"))));
    }
    let [low, high] = given.or(kept.map(|moves| [moves; 2])).unwrap_or(USUAL_MOVES);
    within("the fewest moves", low, 1..=MAX_MOVES)?;
    within("the most moves", high, low..=MAX_MOVES)?;
    Ok([low, high])
}

fn required(template: &Template, library: &Library) -> Vec<Element> {
    let subjects = template.goal_subjects().filter(|_| !template.has_pieces);
    subjects.filter_map(|name| library.element(&name).ok()).collect()
}

/// Whether boards of link in this size can have the usual number of pairs, and still vary in shape.
fn suits_usual_pairs(rows: Option<u32>, cols: Option<u32>) -> bool {
    let [usual_rows, usual_cols] = Family::Link.usual_size().map(|sides| sides[sides.len() / 2] as u32);
    (36..=96).contains(&(rows.unwrap_or(usual_rows) * cols.unwrap_or(usual_cols)))
}
