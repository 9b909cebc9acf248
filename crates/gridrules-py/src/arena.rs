//! The games behind the environments. Python makes the arrays and this fills them, so nothing here needs numpy.

use crate::errors::{contain, to_json};
use gridrules::Level;
use gridrules::env::{self, Record, Step};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

/// The reward, whether the game is terminated or truncated, whether the action was illegal, and the result.
type Stepped = (f64, bool, bool, bool, i8);

fn unpack(Step { reward, terminated, truncated, illegal, result }: Step) -> Stepped {
    (reward, terminated, truncated, illegal, result)
}

#[pyclass(module = "gridrules._native")]
pub struct Arena {
    arena: env::Arena,
    /// One game takes less time than handing the GIL to another thread and getting it back.
    is_batch: bool,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(py: Python, level: &str, games: usize, think_ms: u64, max_steps: u64) -> PyResult<Self> {
        let arena = py.detach(|| contain(|| env::Arena::new(&Level::from_json(level)?, games, think_ms, max_steps)))?;
        Ok(Self { arena, is_batch: games > 1 })
    }

    fn fork(&self) -> Self {
        Self { arena: self.arena.clone(), is_batch: self.is_batch }
    }

    fn spaces(&self) -> PyResult<String> {
        contain(|| Ok(to_json(&self.arena.spaces())))
    }

    fn reset(&mut self, game: usize, seed: Option<u64>) -> PyResult<()> {
        contain(|| self.arena.reset(game, seed))
    }

    fn standing(&self) -> PyResult<Stepped> {
        contain(|| Ok(unpack(self.arena.standing(0))))
    }

    fn play(&mut self, action: i64) -> PyResult<Stepped> {
        contain(|| self.arena.play(0, action)).map(unpack)
    }

    fn step(&mut self, action: i64) -> PyResult<Stepped> {
        contain(|| self.arena.step(0, action)).map(unpack)
    }

    /// `flags` gets four rows: terminated, truncated, illegal and the result.
    fn step_all(
        &mut self,
        py: Python,
        actions: PyBuffer<i64>,
        rewards: PyBuffer<f64>,
        flags: PyBuffer<i8>,
    ) -> PyResult<()> {
        let actions = actions.to_vec(py)?;
        let steps = py.detach(|| contain(|| self.arena.step_all(&actions)))?;
        let rows: [fn(&Step) -> i8; 4] = [
            |step| step.terminated.into(),
            |step| step.truncated.into(),
            |step| step.illegal.into(),
            |step| step.result,
        ];
        rewards.copy_from_slice(py, &steps.iter().map(|step| step.reward).collect::<Vec<_>>())?;
        flags.copy_from_slice(py, &rows.into_iter().flat_map(|row| steps.iter().map(row)).collect::<Vec<_>>())
    }

    fn observe(
        &mut self,
        py: Python,
        boards: PyBuffer<u8>,
        counters: PyBuffer<f32>,
        masks: PyBuffer<i8>,
    ) -> PyResult<()> {
        let arena = &mut self.arena;
        let observe = move || contain(move || Ok(env::Arena::observe(arena)));
        let frames = if self.is_batch { py.detach(observe) } else { observe() }?;
        boards.copy_from_slice(py, &frames.boards)?;
        counters.copy_from_slice(py, &frames.counters)?;
        masks.copy_from_slice(py, &frames.masks)
    }

    fn view(&self, game: usize) -> PyResult<String> {
        contain(|| Ok(to_json(&self.arena.view(game))))
    }

    fn record(&self, game: usize) -> PyResult<Record> {
        contain(|| Ok(self.arena.record(game)))
    }

    fn replay(&mut self, game: usize, record: Record) -> PyResult<()> {
        contain(|| self.arena.replay(game, record))
    }
}
