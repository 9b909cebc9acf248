//! Taking a level apart into what goes in its row, and what goes on its sheet.

use super::cells::{self, LONGEST, survives};
use super::node::{GRID_KEYS, Node, is_key};
use gridrules_core::notation::Rows;

/// Longer JSON is easier to edit on the level's sheet.
const SHORT: usize = 80;
const SHORT_META: usize = 200;

/// The usual order of a level's keys, and of the columns. `*` is any other.
const ORDER: &str = "file sheet game name include preset rows cols kinds end end.moves end.time_ms end.score goal goals \
    medals medals.bronze medals.silver medals.gold medals.rainbow * elements legend board ground cover currents \
    stages shapes meta $schema";

/// What stands under a heading on a level's sheet.
#[derive(Debug, PartialEq)]
pub(super) enum Block {
    Legend(Vec<(String, String)>),
    Grid(Vec<Vec<String>>),
    Json(Node),
}

#[derive(Debug, Default)]
pub(super) struct Parts {
    /// The heading of a column, and the text of the level's cell in it.
    pub settings: Vec<(String, String)>,
    pub blocks: Vec<(String, Block)>,
}

impl Parts {
    pub fn of(level: &Node) -> Self {
        let mut parts = Self::default();
        if let Node::Text(_) = level {
            parts.add("game".into(), level);
        }
        for (key, value) in level.fields() {
            parts.add(key.to_ascii_lowercase(), value);
        }
        parts.blocks.sort_by_cached_key(|(path, block)| (matches!(block, Block::Json(_)), rank(path)));
        parts
    }

    /// Whether two levels differ only in their layout and in the order of their keys.
    pub fn is_like(&self, other: &Self) -> bool {
        fn has_same<T: PartialEq>(a: &[T], b: &[T]) -> bool {
            a.len() == b.len() && a.iter().all(|item| b.contains(item))
        }
        has_same(&self.settings, &other.settings) && has_same(&self.blocks, &other.blocks)
    }

    fn add(&mut self, key: String, value: &Node) {
        if let Some(settings) = settings(&key, value) {
            return self.settings.extend(settings);
        }
        let blocks = match &*key {
            "legend" => legend(value).map(|entries| vec![(key.clone(), Block::Legend(entries))]),
            "shapes" => shapes(value),
            "stages" => stages(value),
            _ => None,
        };
        self.blocks.extend(blocks.unwrap_or_else(|| vec![(key.clone(), block(&key, value))]));
    }
}

fn settings(key: &str, value: &Node) -> Option<Vec<(String, String)>> {
    let is_flat = |fields: &[(String, Node)]| fields.iter().all(|(name, field)| is_name(name) && is_short(field));
    let settings = match value {
        Node::Text(text) if cells::is_wording(key) => vec![(key.into(), cells::write_wording(text))],
        Node::Bare(number) if key == "game" => vec![(key.into(), number.clone())],
        _ if cells::is_wording(key) || GRID_KEYS.contains(&key) => return None,
        Node::List(goals) if key == "goals" && !goals.is_empty() => (1..).zip(goals).flat_map(goal).collect(),
        Node::Object(fields) if !cells::has_own_names(key) && key != "include" && !fields.is_empty() => {
            let column = |(name, field): &(String, Node)| {
                (format!("{key}.{}", name.to_ascii_lowercase()), cells::write_value(field))
            };
            is_flat(fields).then(|| fields.iter().map(column).collect())?
        }
        _ if is_short(value) || key == "meta" && value.line().len() <= SHORT_META => {
            vec![(key.into(), cells::write_value(value))]
        }
        _ => return None,
    };
    settings.iter().all(|(_, text)| text.len() <= LONGEST).then_some(settings)
}

fn is_name(key: &str) -> bool {
    is_key(key) && survives(key)
}

fn is_short(value: &Node) -> bool {
    let is_bare_list = value.fields().is_empty() && value.items().iter().all(|item| item.fields().is_empty());
    value.is_scalar() || is_bare_list && value.line().len() <= SHORT
}

fn goal((number, goal): (usize, &Node)) -> Vec<(String, String)> {
    let (count, rest): (Vec<_>, _) =
        goal.fields().iter().cloned().partition(|(key, _)| key.eq_ignore_ascii_case("count"));
    let count = count.iter().map(|(_, count)| (format!("goal {number} count"), cells::write_value(count)));
    [(format!("goal {number}"), cells::write_goal(&Node::Object(rest)))].into_iter().chain(count).collect()
}

fn block(key: &str, value: &Node) -> Block {
    let grid = grid(value).filter(|_| GRID_KEYS.contains(&key));
    grid.unwrap_or_else(|| Block::Json(value.clone()))
}

fn grid(value: &Node) -> Option<Block> {
    let rows: Rows = serde_json::from_str(&value.line()).ok()?;
    rows.size("grid").ok()?;
    let words: Vec<Vec<String>> = rows.0.into_iter().map(|row| row.into_iter().map(|word| word.0).collect()).collect();
    words.iter().flatten().all(|word| survives(word) && cells::is_one_word(word)).then_some(Block::Grid(words))
}

fn legend(value: &Node) -> Option<Vec<(String, String)>> {
    let entry = |(short, meaning): &(String, Node)| {
        let Node::Text(meaning) = meaning else { return None };
        let line = cells::write_legend_entry(short, meaning);
        let reads_back =
            survives(&line) && !line.starts_with("//") && cells::read_legend_entry(&line) == Some((short, meaning));
        reads_back.then(|| (short.clone(), meaning.clone()))
    };
    value.fields().iter().map(entry).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty())
}

fn shapes(value: &Node) -> Option<Vec<(String, Block)>> {
    let shape = |(name, rows): &(String, Node)| Some((format!("shapes.{name}"), grid(rows).filter(|_| is_name(name))?));
    value.fields().iter().map(shape).collect::<Option<Vec<_>>>().filter(|shapes| !shapes.is_empty())
}

fn stages(value: &Node) -> Option<Vec<(String, Block)>> {
    let mut blocks = Vec::new();
    for (at, stage) in value.items().iter().enumerate() {
        // With each board a grid, the stages stay in order when the grids are put first.
        stage.fields().iter().find(|(key, rows)| key.eq_ignore_ascii_case("board") && grid(rows).is_some())?;
        for (key, field) in stage.fields() {
            let key = key.to_ascii_lowercase();
            blocks.push((format!("stages[{at}].{key}"), block(&key, field)));
        }
    }
    Some(blocks).filter(|blocks| !blocks.is_empty())
}

/// What to sort a path or a heading by. A whole comes before its parts.
pub(super) fn rank(path: &str) -> (Option<usize>, String, bool) {
    let key = path.split(['.', '[', ' ']).next().unwrap_or_default();
    let position = [path, key, "*"].into_iter().find_map(|name| ORDER.split(' ').position(|known| known == name));
    (position, key.into(), path.contains('.'))
}
