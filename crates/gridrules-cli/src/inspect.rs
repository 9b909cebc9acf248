//! `gridrules inspect`.

use crate::levels::{Source, unmended};
use crate::text;
use anyhow::{Context, Result, bail};
use gridrules::{
    Board, Cell, Game, Grid, Group, Input, Level, LinkOptions, MatchOptions, Move, Standing, Tile, View, files,
    find_matches, find_pairs, find_swaps,
};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules inspect my-level.json
  gridrules inspect board.csv --game link --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level, a game's name, or a bare grid as text, CSV or JSON; - reads standard input
    file: PathBuf,
    /// The game of a bare grid [default: match3]
    #[arg(long)]
    game: Option<String>,
    /// The seed that deals a level's "?" cells
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number that stands for an empty cell in a bare grid; give -1 where 0 is a kind
    #[arg(long, allow_hyphen_values = true)]
    empty: Option<i64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    game: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    board: Board,
    matches: Vec<Group>,
    moves: Vec<Move>,
    deadlock: bool,
    warnings: Vec<String>,
    /// The game as it is dealt, for a level.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

impl Report {
    /// A board with its moves, and nothing else to say.
    fn new(game: &'static str, board: Board, moves: Vec<Move>) -> Self {
        let deadlock = moves.is_empty() && board.iter().any(|(_, tile)| !matches!(tile, Tile::Empty | Tile::Wall));
        Self { game, name: None, board, matches: Vec::new(), moves, deadlock, warnings: Vec::new(), view: None }
    }

    fn of_board(game: &'static str, board: Board, options: MatchOptions) -> gridrules::Result<Self> {
        let (matches, swaps) = (find_matches(&board, options)?, find_swaps(&board, options)?);
        Ok(Self { matches, ..Self::new(game, board, pairs(swaps)) })
    }

    fn of_level(level: &Level, seed: u64) -> gridrules::Result<Self> {
        let mut game = Game::new(level, seed)?;
        // A deal mends a written board that matches or is dead. The designer needs to see it as written.
        let written = serde_json::from_value::<Board>(level.to_value()["board"].take()).ok();
        let report = match (written.filter(|written| *written != game.view().board), level.match_options()) {
            (Some(board), Some(options)) => Self::of_board(level.game(), board, options)?,
            (mended, _) => {
                if mended.is_some() {
                    game = unmended(game)?;
                }
                let is_decided = game.view().status.turn.is_some()
                    || game.outcome().is_some_and(|outcome| outcome.result == Standing::Win);
                let report = Self::new(level.game(), game.view().board, game.moves());
                Self { deadlock: report.moves.is_empty() && !is_decided, ..report }
            }
        };
        Ok(Self { name: level.name().map(String::from), warnings: level.warnings(), view: Some(game.view()), ..report })
    }

    fn of_grid(grid: &str, args: &Args) -> gridrules::Result<Self> {
        let default = Level::named(args.game.as_deref().unwrap_or("match3"))?;
        let (game, board) = (default.game(), files::read_level_board(grid)?);
        let level = || Level::from_value(&json!({"game": game, "board": board}));
        let has_words = |row: &str| row.contains(|letter: char| letter.is_alphabetic() || "?_".contains(letter));
        let is_plain = !board.as_array().into_iter().flatten().filter_map(Value::as_str).any(has_words);
        let mut report = match default.match_options() {
            Some(options) if is_plain => Self::of_board(game, files::read_grid(grid, args.empty)?, options)?,
            None if is_plain && Game::new(&default, 0)?.view().input == Input::Pair => {
                let board = files::read_grid(grid, args.empty)?;
                let moves = pairs(find_pairs(&board, LinkOptions::default())?);
                let warnings = level().map_or_else(|error| vec![error.to_string()], |level| level.warnings());
                Self { warnings, ..Self::new(game, board, moves) }
            }
            _ => Self::of_level(&level()?, args.seed)?,
        };
        let lines = grid.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("```")).count();
        if lines > report.board.rows() && !files::looks_like_json(grid) {
            let skipped = lines - report.board.rows();
            report.warnings.push(format!(
                "{skipped} of the lines were skipped, as a title or as blank rows; write 0 for an empty cell"
            ));
        }
        Ok(report)
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let name = self.name.as_ref().map_or(String::new(), |name| format!("{}: ", text::inert(name)));
        writeln!(out, "{name}{}, {rows} rows × {cols} columns", self.game)?;
        match &self.view {
            Some(view) if view.board == self.board => write!(out, "{}", text::view(view))?,
            view => {
                let shape = view.as_ref().map_or(Grid::Square, |view| view.grid);
                write!(out, "{}", text::grid(rows, cols, shape, |cell| text::tile(self.board.get(cell))))?;
            }
        }
        writeln!(out, "Matches: {}", self.matches.len())?;
        for Group { kind, cells, shape, .. } in &self.matches {
            writeln!(
                out,
                "  kind {kind}, {shape}: {}",
                cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            )?;
        }
        writeln!(out, "Moves: {}", self.moves.len())?;
        for line in self.moves.chunks(8) {
            writeln!(out, "  {}", line.iter().map(Move::as_str).collect::<Vec<_>>().join("  "))?;
        }
        writeln!(out, "Deadlock: {}", if self.deadlock { "yes" } else { "no" })?;
        writeln!(out, "Warnings: {}", self.warnings.len())?;
        self.warnings.iter().try_for_each(|warning| writeln!(out, "  {}", text::inert(warning)))
    }
}

fn pairs(pairs: Vec<[Cell; 2]>) -> Vec<Move> {
    pairs.into_iter().map(|[from, to]| Move::pair(from, to)).collect()
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let source = Source::open(&args.file)?;
    let report = match &source {
        Source::File(path, grid) if !files::looks_like_json(grid) || source.json(|value| Ok(value.is_array()))? => {
            Report::of_grid(grid, args).with_context(|| path.display().to_string())?
        }
        _ => {
            let level = source.level()?;
            if let Some(game) = args.game.as_ref().filter(|game| !game.eq_ignore_ascii_case(level.game())) {
                bail!("this is a level of {}, not of {game}; leave --game out", level.game());
            }
            Report::of_level(&level, args.seed)?
        }
    };
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?
    } else {
        report.print(&mut out)?
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
