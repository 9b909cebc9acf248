//! A level's elements and turning gravity, as the rules use them.

use gridrules_core::functions::links::Shift;
use gridrules_core::rules::{Counter, Cover, Piece};
use serde::{Deserialize, Serialize};

/// What a deal or a bot takes a pair to last, to weigh a countdown in time against one in moves.
const PAIR_MS: u32 = 3000;

/// An element's place in the table, from 1. 0 is none.
pub(super) type ElementId = u8;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    /// It has a kind, and leaves in a pair.
    Tile,
    /// It stands like a wall until it is destroyed.
    Blocker,
    /// It lies on a tile and shifts with it. The tile cannot be picked.
    Cover,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Element {
    pub name: String,
    pub role: Role,
    pub hp: u8,
    pub hit_by_neighbour: bool,
    pub hit_by_any_pair: bool,
    /// The tile elements that hit it as they leave, from anywhere.
    pub keys: Vec<ElementId>,
    pub hides: bool,
    pub countdown: Option<u8>,
    pub countdown_ms: Option<u32>,
    pub points: u32,
    pub gives_ms: u32,
}

/// The elements of one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Marks {
    /// The element of a tile.
    pub tile: ElementId,
    /// What takes hits: the cover of a tile, or a blocker.
    pub shell: ElementId,
    pub hp: u8,
    pub countdown: u8,
    pub countdown_ms: u32,
}

impl Marks {
    pub fn is_plain(self) -> bool {
        self.tile == 0 && self.shell == 0
    }

    pub fn after_hits(self, hits: u8) -> Self {
        let hp = self.hp.saturating_sub(hits);
        Self { hp, shell: if hp == 0 { 0 } else { self.shell }, ..self }
    }
}

/// All that a level adds to the plain rules.
#[derive(Serialize, Deserialize)]
pub(super) struct Mechanics {
    pub elements: Vec<Element>,
    /// Short names for words.
    pub legend: Vec<(String, String)>,
    /// The gravities that take turns, if any do.
    pub gravities: Vec<Shift>,
    pub pairs_per_gravity: u32,
}

impl Mechanics {
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.elements.is_empty() && self.gravities.is_empty()
    }

    #[inline]
    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.elements.get(usize::from(id).wrapping_sub(1))
    }

    /// The pairs after which the gravities start over.
    pub fn period(&self) -> u32 {
        (self.gravities.len() as u32 * self.pairs_per_gravity).max(1)
    }

    pub fn gravity_at(&self, phase: u32) -> Option<Shift> {
        self.gravities.get((phase / self.pairs_per_gravity) as usize).copied()
    }

    pub fn is_blocker(&self, marks: Marks) -> bool {
        self.element(marks.shell).is_some_and(|shell| shell.role == Role::Blocker)
    }

    pub fn is_hidden(&self, marks: Marks) -> bool {
        self.element(marks.shell).is_some_and(|shell| shell.hides)
    }

    /// The moves that a tile has left, if it counts them.
    pub fn countdown(&self, marks: Marks) -> Option<u8> {
        self.element(marks.tile)?.countdown.map(|_| marks.countdown)
    }

    /// The time that a tile has left, if it counts that.
    pub fn countdown_ms(&self, marks: Marks) -> Option<u32> {
        self.element(marks.tile)?.countdown_ms.map(|_| marks.countdown_ms)
    }

    /// The moves within which a tile must go, or with a countdown in time had better. The clock has not yet run for
    /// the last `pairs` pairs.
    pub fn moves_left(&self, marks: Marks, pairs: u32) -> Option<u32> {
        let by_moves = self.countdown(marks).map(u32::from);
        let by_time = self.countdown_ms(marks).map(|ms| (ms / PAIR_MS).saturating_sub(pairs));
        by_moves.into_iter().chain(by_time).min()
    }

    pub fn has_run_out(&self, marks: Marks) -> bool {
        self.countdown(marks) == Some(0) || self.countdown_ms(marks) == Some(0)
    }

    /// The same tile with more moves and time, as far as it counts them.
    pub fn extended(&self, marks: Marks, moves: u8, ms: u32) -> Marks {
        let countdown = self.countdown(marks).map_or(0, |left| left.saturating_add(moves));
        let countdown_ms = self.countdown_ms(marks).map_or(0, |left| left.saturating_add(ms));
        Marks { countdown, countdown_ms, ..marks }
    }

    /// A tile or a blocker as the player sees it.
    pub fn piece(&self, kind: u8, marks: Marks) -> Piece {
        let mut piece = Piece::of(0);
        if let Some(shell) = self.element(marks.shell) {
            if shell.role == Role::Blocker {
                piece.element = Some(shell.name.clone());
                piece.hp = marks.hp;
                return piece;
            }
            piece.cover = Some(Box::new(Cover::new(shell.name.clone(), marks.hp, Vec::new())));
            piece.hidden = shell.hides;
        }
        if !piece.hidden {
            piece.kind = kind.into();
            piece.element = self.element(marks.tile).map(|tile| tile.name.clone());
            piece.countdown = self.countdown(marks);
            // Whole seconds, so that a host gets one event a second and not one a frame.
            let seconds = self.countdown_ms(marks).map(|ms| Counter::new("seconds".into(), ms.div_ceil(1000), None));
            piece.counters.extend(seconds);
        }
        piece
    }
}
