//! What will go wrong with a level, as far as that shows before it is played.

use crate::Cascade;
use crate::piece::Role;
use crate::state::State;
use crate::tables::{Content, ElementId, ElementSet, Family, Gauge, Stamp, Target};
use gridrules_core::error::suggest;
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{Evaluation, GoalKind, Layer, Rules};

impl<B: Bits> Cascade<B> {
    /// `game` is the one that is played on this board.
    pub(crate) fn find_warnings<G: Rules<State = State<B>> + Evaluation>(&self, game: &G) -> Vec<String> {
        let mut warnings = Vec::new();
        let (layout, opening, cells) = (self.layout(), &self.opening, &self.routes(&self.opening).cells);
        for portal in &self.routes(opening).looping {
            let (from, to) = (layout.cell(portal.from), layout.cell(portal.to));
            warnings
                .push(format!("the portal from {from} to {to} is part of a loop, so nothing passes it, and nothing falls straight into {to}; lead it elsewhere"));
        }

        // All that can be destroyed is taken to be gone, so that what is left is certain.
        let permanent =
            opening.cells_of(|id| self.is_permanent(id) && self.words.element(id).is.layer != Layer::Ground);
        let passable = cells - (permanent & opening.fixed());
        let reachable =
            |from: &Mask<B>| (from & &passable).flood(|front| self.routes(opening).onward(front) & &passable);
        let dry = &passable - reachable(&self.routes(opening).entries) - &opening.pieces.pinned;
        let is_only_scene = self.scenes.len() == 1;
        if dry.any() && is_only_scene {
            let cells = self.list(&dry);
            warnings.push(format!(
                "nothing can fill {cells}, so once empty they stay empty; add a spawner, gap or portal above"
            ));
        }
        for (index, body) in opening.pieces.bodies(cells) {
            let element = self.words.element(body.id);
            if element.is.exits && is_only_scene && !reachable(&Mask::single(index)).meets(&self.routes(opening).exits)
            {
                let (name, cell) = (&element.name, layout.cell(index));
                warnings.push(format!("the {name} at {cell} has no way to an exit; add an exit or a portal below it"));
            }
        }
        let written = self.matcher.find(&opening.pieces.kinds, &opening.unmatchable);
        if written.cells().any() {
            let cells = self.list(written.cells());
            warnings
                .push(format!("the written pieces match at {cells}, so the deal moves some of them; change one kind"));
        }
        for item in self.buried.iter().filter(|item| !item.cells.meets(&opening.soil())) {
            warnings.push(format!("no ground hides the item buried at {}, so it is collected at once", item.cell));
        }
        warnings.extend(self.unused_elements());
        warnings.extend(self.hits_for_countdown());
        let obstacles: Vec<_> = (0..self.goals.len()).filter_map(|goal| Some((goal, self.obstacle(goal)?))).collect();
        warnings.extend(obstacles.iter().map(|(goal, why)| format!("goals[{goal}] cannot be met: {why}")));
        warnings.extend(self.warnings_from_trials(game, &obstacles.iter().map(|&(goal, _)| goal).collect::<Vec<_>>()));
        if self.end.score.is_some() && !self.goals.is_empty() {
            warnings.push(
                "end.score wins at once, whether or not the goals are met; to ask for both, add a score goal".into(),
            );
        }
        if self.end.moves.is_none()
            && self.end.time_ms.is_none()
            && self.end.score.is_none()
            && self.goals.is_empty()
            && !self.script.can_end()
        {
            warnings
                .push("the level has no limit and no goal, so it does not end; set end.moves or end.time_ms".into());
        }
        warnings
    }

    fn unused_elements(&self) -> Vec<String> {
        let in_play: Vec<ElementId> = self.elements_in_play().collect();
        let ids = 0..self.words.elements.len() as ElementId;
        let unused = ids.filter(|&id| self.defined.contains(id) && !in_play.contains(&id));
        let warning = |id| {
            let name = &self.words.element(id).name;
            let others = in_play.iter().map(|&other| &*self.words.element(other).name);
            let advice = Some(suggest(name, others)).filter(|advice| advice.starts_with("did you mean"));
            let advice = advice.unwrap_or("put it on the board, or take it out".into());
            format!("elements.{name} is defined, but nothing uses it; {advice}")
        };
        unused.map(warning).collect()
    }

    /// `bomb:3` gives a bomb three hit points, where `bomb@3` gives it three moves.
    fn hits_for_countdown(&self) -> Option<String> {
        let written = self.opening.pieces.bodies(&self.geometry().cells).map(|(_, body)| body);
        let arriving = self.arrivals().into_iter().filter_map(|content| match content {
            Content::Piece(Stamp { role: Role::Element(body), .. }) => Some(body),
            _ => None,
        });
        let body = written.chain(arriving).find(|body| {
            let is = &self.words.element(body.id).is;
            is.countdown == Some(body.countdown) && body.hp != is.hp
        })?;
        let name = &self.words.element(body.id).name;
        let (hp, countdown) = (body.hp, body.countdown);
        Some(format!(
            "{name}:{hp} takes {hp} hits, and goes off after the usual {countdown} moves; for a fuse of {hp} moves, write {name}@{hp}"
        ))
    }

    /// Whether more of an element can get onto the board after the deal.
    pub(super) fn arrives(&self, id: ElementId) -> bool {
        self.arrivals().iter().any(|content| content.element() == Some(id))
    }

    fn list(&self, cells: &Mask<B>) -> String {
        const SHOWN: usize = 6;
        let cells = self.layout().sorted_cells(cells.iter());
        let shown: Vec<String> = cells.iter().take(SHOWN).map(|cell| format!("[{cell}]")).collect();
        let more = if cells.len() > SHOWN { format!(" and {} more", cells.len() - SHOWN) } else { String::new() };
        format!("cells {}{more}", shown.join(" "))
    }

    pub(crate) fn is_permanent(&self, id: ElementId) -> bool {
        let element = self.words.element(id);
        let transforms = element.every.is_some_and(|(_, action)| action.becomes.is_some());
        element.is.hit_by.is_empty() && !element.is.exits && !transforms && self.script.rules.is_empty()
    }

    /// All that can get onto the board after the deal.
    pub(crate) fn arrivals(&self) -> Vec<Content> {
        let timed = self.spawning.timed.iter().filter(|(_, rule)| rule.max > 0).map(|&(id, _)| self.words.fresh(id));
        let mut arrivals: Vec<Content> = self.spawning.stamps().map(Content::Piece).chain(timed).collect();
        arrivals.extend(self.own_products());
        let mut expanded = ElementSet::default();
        let ids = 0..self.words.elements.len() as ElementId;
        while let Some(id) = ids.clone().find(|&id| {
            !expanded.contains(id)
                && (self.opening.present.contains(id) || arrivals.iter().any(|content| content.element() == Some(id)))
        }) {
            expanded.set(id, true);
            arrivals.extend(self.words.element(id).products());
        }
        arrivals
    }

    /// The elements that the level starts with or can get.
    pub(crate) fn elements_in_play(&self) -> impl Iterator<Item = ElementId> {
        let mut in_play = self.opening.present;
        self.arrivals().iter().filter_map(Content::element).for_each(|id| in_play.set(id, true));
        (0..self.words.elements.len() as ElementId).filter(move |&id| in_play.contains(id))
    }

    /// Why a goal cannot be met.
    fn obstacle(&self, goal: usize) -> Option<String> {
        let (aim, opening, arrivals) = (self.goals[goal], &self.opening, self.arrivals());
        let arriving = || {
            arrivals.iter().filter_map(|content| if let Content::Piece(stamp) = content { Some(stamp) } else { None })
        };
        let too_few = |there: u32, what: &str| {
            (there < aim.count)
                .then(|| format!("it asks for {} of {what}, but the board has {there} and no more arrive", aim.count))
        };
        match aim.target {
            Target::Counter(slot) if !self.script.sets(Gauge::Counter(slot)) => Some("no rule sets its counter".into()),
            // What rules do shows only in play.
            _ if !self.script.rules.is_empty() => None,
            Target::Score | Target::Counter(_) => None,
            Target::Kind(kind) => {
                let weight = |totals: &[u32], kind: u8| kind.checked_sub(1).map_or(0, |at| totals[usize::from(at)]);
                let drawn = kind <= self.kinds
                    && opening.weights.as_ref().is_none_or(|totals| weight(totals, kind) > weight(totals, kind - 1));
                let written = self.geometry().cells.filter(|index| opening.pieces.kinds.get(index) == kind).count();
                too_few(written, &format!("kind {kind}"))
                    .filter(|_| !drawn && !arriving().any(|stamp| stamp.kind == Some(kind)))
            }
            Target::Special(family) => {
                let is_own = |role| matches!(role, Role::Special(special) if Family::of(special) == family);
                let written = opening.pieces.specials.filter(|index| is_own(opening.pieces.role(index))).count();
                let copied = written > 0 && self.makes[Family::Rainbow as usize];
                let comes = self.makes[family as usize] || copied || arriving().any(|stamp| is_own(stamp.role));
                too_few(written, family.name()).filter(|_| !comes)
            }
            Target::Element(id) => {
                let (element, there) = (self.words.element(id), opening.count(id));
                let (name, is) = (&element.name, &element.is);
                let arrives = self.arrives(id);
                if aim.action == GoalKind::Spread {
                    let taken =
                        opening.ground.iter().filter(|&(_, coat)| coat.id != id && self.is_permanent(coat.id)).count();
                    let room = self.geometry().cells.count() - taken as u32;
                    return match (there > 0 || arrives, room >= aim.count) {
                        (false, _) => Some(format!("no cell starts with {name}, so it has nowhere to spread from")),
                        (_, false) => {
                            Some(format!("it asks for {} cells of {name}, but only {room} can take it", aim.count))
                        }
                        _ => None,
                    };
                }
                let kinds_exist =
                    is.hit_kinds.is_empty() || is.hit_kinds.iter().any(|&kind| kind <= opening.pieces.kinds.highest);
                let by_blast = is.hit_by.contains(crate::tables::HitBy::Blast);
                let removable =
                    is.layer == Layer::Buried || !self.is_permanent(id) && (kinds_exist || by_blast || is.exits);
                if !removable && (there > 0 || aim.action != GoalKind::Clear) {
                    return Some(format!("nothing in this level can destroy {name}; see its hit_by and hit_kinds"));
                }
                let soil_stays = |item: &&crate::Buried<B>| {
                    (&item.cells & opening.soil())
                        .into_iter()
                        .any(|index| self.is_permanent(opening.ground.at[index].id))
                };
                if let Some(item) = self.buried.iter().filter(|item| item.id == id).find(soil_stays) {
                    return Some(format!("the ground over the {name} at {} cannot be destroyed", item.cell));
                }
                let leads_out =
                    self.routes(opening).entries.iter().any(|index| self.routes(opening).to_exit[index].is_some());
                if aim.action == GoalKind::BringDown && there < aim.count && !leads_out {
                    return Some(format!("no spawner has a straight way to an exit, so no new {name} arrives"));
                }
                too_few(there, name).filter(|_| aim.action != GoalKind::Clear && !arrives && !is.spreads)
            }
        }
    }
}
