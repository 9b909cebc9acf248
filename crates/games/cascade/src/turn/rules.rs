//! Setting a level's own rules off, and running them in turn.

use super::Turn;
use crate::formula::{Formula, Occasion};
use crate::moves::Move;
use crate::tables::{ElementId, Owner, Rule};
use gridrules_core::grid::{Bits, Mask};
use gridrules_core::rules::{Cause, EventKind, Layer, Note, Origin, Outcome, Sink, Standing, Trigger};

/// How often rules may be set off in one move: so often, and so often more for each cell. Past that, one cannot end.
const MOST_CALLS: u32 = 5000;
const MOST_CALLS_A_CELL: u32 = 50;

/// A rule that has been set off, for one of its owners.
#[derive(Clone)]
pub(super) struct Call<B> {
    rule: u16,
    trigger: Trigger,
    /// The top left bit of the element that has the rule.
    pub at: usize,
    pub occasion: Occasion<B>,
}

/// A rule that is running.
pub(super) struct Run<B> {
    pub call: Call<B>,
    /// The cells of its owner.
    pub own: Mask<B>,
    /// Whether it has done anything yet.
    has_acted: bool,
}

/// What the rules keep while a move resolves.
#[derive(Default)]
pub(super) struct Agenda<B> {
    /// Each has its place among the pending blasts. Those before `next` have run.
    calls: Vec<Call<B>>,
    next: usize,
    has_acted: bool,
    pub wants_shuffle: bool,
}

/// Whose rules hear of something, beside the level's.
pub(super) enum Audience<'a, B> {
    All,
    /// The groups and the uncovered elements on some cells.
    On(&'a Mask<B>),
    /// One element, and the groups that it is in.
    Element(ElementId, usize),
}

impl<'a, B: Bits, S: Sink> Turn<'a, B, S> {
    #[cfg_attr(not(feature = "small"), inline(always))]
    pub(super) fn hears(&self, trigger: Trigger) -> bool {
        self.rules.script.triggers.contains(trigger)
    }

    /// Queues the rules that wait for a trigger.
    #[cold]
    pub(super) fn raise(&mut self, trigger: Trigger, audience: Audience<B>, occasion: Occasion<B>) {
        let rules = self.rules;
        self.spend_on_cells(rules.script.rules.len() as u32 / 4);
        for (place, rule) in rules.script.rules.iter().enumerate() {
            if !rule.when.contains(trigger) || self.must_stop() {
                continue;
            }
            for at in self.owners(rule.owner, &audience) {
                self.spend_on_masks(8);
                let mut call = Call { rule: place as u16, trigger, at, occasion: occasion.clone() };
                if let Owner::Element(id) = rule.owner {
                    let element = rules.words.element(id);
                    for counter in &element.counters {
                        call.occasion
                            .last_counters
                            .push((counter.slot, self.state.counter(element.is.layer, at, counter)));
                    }
                }
                self.agenda.calls.push(call);
                self.queue_rule();
            }
            if self.agenda.calls.len() as u32 > MOST_CALLS + MOST_CALLS_A_CELL * rules.layout().bits() as u32 {
                self.events.work().use_up();
                self.blame(place as u16);
            }
        }
    }

    /// A bit for each owner of a rule in an audience.
    fn owners(&mut self, owner: Owner, audience: &Audience<B>) -> Mask<B> {
        let (rules, state) = (self.rules, &*self.state);
        let reach = match *audience {
            Audience::All => self.routes.cells.clone(),
            Audience::On(cells) => cells & &self.routes.cells,
            Audience::Element(id, anchor) => rules.extent(id, anchor),
        };
        let (owners, looked_at) = match (owner, audience) {
            (Owner::Level, _) => (Mask::single(0), 0),
            (Owner::Group(group), _) => {
                let cells = rules.group_cells(group);
                (if cells.meets(&reach) { Mask::single(0) } else { Mask::new() }, cells.count())
            }
            (Owner::Element(own), &Audience::Element(id, anchor)) => {
                (if own == id { Mask::single(anchor) } else { Mask::new() }, 0)
            }
            (Owner::Element(own), _) if !state.present.contains(own) => (Mask::new(), 0),
            (Owner::Element(own), _) => {
                let layer = rules.words.element(own).is.layer;
                let is_shielded = layer != Layer::Cover && matches!(audience, Audience::On(_));
                let things = state.things(layer, &if is_shielded { reach - &state.cover.cells } else { reach });
                (things.filter(|index| state.element_at(layer, index).is_some_and(|(id, _)| id == own)), things.count())
            }
        };
        self.spend_on_cells(looked_at);
        self.spend_on_masks(4);
        owners
    }

    /// Notes the rule that was running when the move was stopped.
    fn blame(&mut self, rule: u16) {
        if let Some(extra) = &mut self.state.extra {
            extra.runaway.get_or_insert(rule);
        }
    }

    /// Runs the rule whose turn it is.
    #[cold]
    pub(super) fn run_next_rule(&mut self) {
        let mut call = self.agenda.calls[self.agenda.next].clone();
        self.agenda.next += 1;
        let (place, rule) = (call.rule, self.rule_of(&call));
        let Some(own) = self.cells_of_owner(rule.owner, &mut call) else { return };
        if rule.has_luck {
            self.events.note(Note::Luck);
        }
        let mut run = Run { call, own, has_acted: false };
        let holds = self.formula(&run).number(&rule.condition) != 0;
        for deed in if holds { &rule.then } else { &rule.otherwise } {
            if !self.must_stop() {
                self.perform(deed, &mut run);
            }
        }
        if run.has_acted && self.state.buried != 0 {
            let points = self.unearth();
            self.add_score(points, Cause::Rule, None);
        }
        if self.must_stop() {
            self.blame(place);
        }
    }

    pub(super) fn rule_of(&self, call: &Call<B>) -> &'a Rule {
        &self.rules.script.rules[usize::from(call.rule)]
    }

    /// `None` if the element has gone while the call waited, unless the call is about what took it.
    fn cells_of_owner(&self, owner: Owner, call: &mut Call<B>) -> Option<Mask<B>> {
        match owner {
            Owner::Level => Some(Mask::new()),
            Owner::Group(group) => Some(self.rules.group_cells(group)),
            Owner::Element(own) => {
                let found = self.state.element_at(self.rules.words.element(own).is.layer, call.at);
                let outlives =
                    matches!(call.trigger, Trigger::Match | Trigger::Hit | Trigger::Destroyed | Trigger::Exit);
                let is_there = found.is_some_and(|(id, _)| id == own);
                if is_there {
                    call.occasion.last_counters.clear();
                }
                (outlives || is_there).then(|| self.rules.extent(own, call.at))
            }
        }
    }

    pub(super) fn formula<'b>(&'b mut self, run: &'b Run<B>) -> Formula<'b, B> {
        Formula {
            rules: self.rules,
            state: self.state,
            occasion: &run.call.occasion,
            own: &run.own,
            it: 0,
            wave: self.wave,
            destroyed: self.destroyed,
            rng: self.rng,
            work: self.events.work(),
        }
    }

    /// Comes before each change that a rule makes. The host hears only of rules that change something.
    pub(super) fn announce(&mut self, run: &mut Run<B>) {
        if std::mem::replace(&mut run.has_acted, true) {
            return;
        }
        self.agenda.has_acted = true;
        self.order += 1;
        let (rules, rule, call, order) = (self.rules, self.rule_of(&run.call), &run.call, self.order);
        self.events.show(|| {
            let (owner, by) = match rule.owner {
                Owner::Level => (None, None),
                Owner::Group(group) => (Some(rules.script.groups[usize::from(group)].name.clone()), None),
                Owner::Element(id) => {
                    let element = rules.words.element(id);
                    let piece = if element.is.layer == Layer::Piece { 0 } else { Origin::LAYER };
                    (Some(element.name.clone()), Some(Origin::new(piece, rules.layout().cell(call.at))))
                }
            };
            let cells = rules.layout().sorted_cells(call.occasion.cells.iter());
            EventKind::rule(rule.name.clone(), call.trigger, owner, by, cells).in_order(order)
        });
    }

    /// Lets the running rule and those that wait follow two pieces that have changed places.
    pub(super) fn follow_swap(&mut self, run: &mut Run<B>, a: usize, b: usize) {
        self.spend_on_cells((self.agenda.calls.len() - self.agenda.next) as u32);
        let (rules, state) = (self.rules, &*self.state);
        let follow = |call: &mut Call<B>| {
            let Owner::Element(id) = rules.script.rules[usize::from(call.rule)].owner else { return false };
            let layer = rules.words.element(id).is.layer;
            // The call of an element that has gone stays on the cell where it was.
            let has_moved = matches!(layer, Layer::Piece | Layer::Cover)
                && !matches!(call.trigger, Trigger::Destroyed | Trigger::Exit)
                && (call.at == a || call.at == b)
                && state.element_at(layer, a + b - call.at).is_some_and(|(found, _)| found == id);
            if has_moved {
                call.at = a + b - call.at;
            }
            has_moved
        };
        for call in &mut self.agenda.calls[self.agenda.next..] {
            follow(call);
        }
        if follow(&mut run.call) {
            run.own = Mask::single(run.call.at);
        }
    }

    /// Runs the rules for the player's swap or tap, before anything matches. What they set off waits for the wave.
    #[cold]
    pub(super) fn run_rules_for_move(&mut self, mv: Move) {
        let cells = Mask::single(mv.from()) | Mask::single(mv.to());
        let trigger = if mv.from() == mv.to() { Trigger::Tap } else { Trigger::Swap };
        self.run_rules_before_match(trigger, &cells, self.state.pieces.kinds.get(mv.from()));
    }

    #[cold]
    pub(super) fn run_rules_before_match(&mut self, trigger: Trigger, cells: &Mask<B>, kind: u8) {
        self.raise(trigger, Audience::On(cells), Occasion::on(cells.clone(), kind));
        let waiting = self.pending.len();
        for _ in 0..waiting {
            self.run_next_rule();
        }
        self.pending.drain(..waiting);
        // What they have put takes part in the wave.
        self.fresh = Mask::new();
        // A move may be legal with no match, and still leave a hole or a piece on an exit.
        self.queue_wave();
    }

    /// Runs the rules for a trigger that comes while the board is at rest. Returns whether any did something.
    #[cold]
    pub(super) fn run_rules_at_rest(&mut self, trigger: Trigger) -> bool {
        self.agenda.has_acted = false;
        self.raise(trigger, Audience::All, Occasion::default());
        self.fire_pending();
        if self.agenda.has_acted {
            self.resolve();
        }
        self.agenda.has_acted
    }

    /// Runs the rules for the end of a move, unless it has won.
    #[cold]
    pub(super) fn run_rules_after_move(&mut self) {
        if !self.rules.ending(self.state).is_some_and(|outcome| outcome.result == Standing::Win) {
            self.run_rules_at_rest(Trigger::Move);
        }
    }

    /// Runs the rules for a board at rest, until they change nothing more.
    #[cold]
    pub(super) fn settle(&mut self) {
        while !self.must_stop() {
            if std::mem::take(&mut self.agenda.wants_shuffle) {
                self.reshuffle(Cause::Rule);
            }
            if !self.run_rules_at_rest(Trigger::Rest) {
                return;
            }
        }
    }

    /// Runs the rules for a win, which stands whatever they do to the goals.
    #[cold]
    pub(super) fn celebrate(&mut self, win: Outcome) {
        if let Some(extra) = &mut self.state.extra {
            extra.verdict = Some(win);
        }
        self.run_rules_at_rest(Trigger::Win);
        self.find_moves();
    }
}
