//! `gridrules inspect`.

use crate::input::{EncodingFlag, InputFile};
use crate::levels::{Source, unmended};
use crate::text;
use anyhow::{Context, Result, anyhow, bail};
use gridrules::files::{Labels, Sheet};
use gridrules::{
    Board, Cell, Game, Grid, Group, Input, Level, LinkOptions, MatchOptions, Move, Standing, Tile, View, files,
    find_matches, find_pairs, find_swaps,
};
use serde::Serialize;
use serde_json::json;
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
    /// Which of a bare grid's first row and first column are labels [default: those that the grid shows to be]
    #[arg(long, ignore_case = true)]
    labels: Option<LabelPlace>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LabelPlace {
    None,
    Row,
    Column,
    Both,
}

impl From<LabelPlace> for Labels {
    fn from(place: LabelPlace) -> Self {
        let is_at = |edge| place == edge || place == LabelPlace::Both;
        Self { row: is_at(LabelPlace::Row), column: is_at(LabelPlace::Column) }
    }
}

/// The most moves that are listed as text, and as JSON. A large link board has millions.
const MAX_PRINTED_MOVES: usize = 1000;
const MAX_JSON_MOVES: usize = 100_000;

#[derive(Serialize)]
struct Report {
    game: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    board: Board,
    matches: Vec<Group>,
    moves: Vec<Move>,
    /// How many there are, listed or not.
    move_count: usize,
    deadlock: bool,
    warnings: Vec<String>,
    /// The game as it is dealt, for a level.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

impl Report {
    /// A board with its moves, and nothing else to say.
    fn new(game: &'static str, board: Board, moves: impl ExactSizeIterator<Item = Move>) -> Self {
        let move_count = moves.len();
        let moves = moves.take(MAX_JSON_MOVES).collect();
        let deadlock = move_count == 0 && board.iter().any(|(_, tile)| !matches!(tile, Tile::Empty | Tile::Wall));
        Self {
            game,
            name: None,
            board,
            matches: Vec::new(),
            moves,
            move_count,
            deadlock,
            warnings: Vec::new(),
            view: None,
        }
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
                let listed = game.all_moves();
                let is_cut_short = listed.is_err();
                let moves = listed.unwrap_or_else(|_| game.moves());
                let mut report = Self::new(level.game(), game.view().board, moves.into_iter());
                if is_cut_short {
                    report.warnings.push("the board has more moves than can be counted; these are some of them".into());
                }
                Self { deadlock: report.moves.is_empty() && !is_decided, ..report }
            }
        };
        let warnings = [level.warnings(), report.warnings].concat();
        Ok(Self { name: level.name().map(String::from), warnings, view: Some(game.view()), ..report })
    }

    fn of_grid(text: &str, args: &Args) -> Result<Self> {
        let sheet = Sheet::read(text, args.labels.map(Labels::from))?;
        // How the file was understood may be the cause.
        let with_notes = |error| anyhow!([vec![format!("{error}")], sheet.notes.clone()].concat().join("; "));
        let mut report = Self::of_sheet(&sheet, args).map_err(with_notes)?;
        report.warnings.extend(sheet.notes);
        Ok(report)
    }

    fn of_sheet(sheet: &Sheet, args: &Args) -> gridrules::Result<Self> {
        let default = Level::named(args.game.as_deref().unwrap_or("match3"))?;
        let game = default.game();
        let cells = sheet.level_board()?;
        let level = || Level::from_value(&json!({"game": game, "board": cells}));
        match default.match_options() {
            Some(options) if sheet.is_plain() => Self::of_board(game, sheet.board(args.empty)?, options),
            None if sheet.is_plain() && Game::new(&default, 0)?.view().input == Input::Pair => {
                let board = sheet.board(args.empty)?;
                let moves = pairs(find_pairs(&board, LinkOptions::default())?);
                let warnings = level().map_or_else(|error| vec![error.to_string()], |level| level.warnings());
                Ok(Self { warnings, ..Self::new(game, board, moves) })
            }
            _ => Self::of_level(&level()?, args.seed),
        }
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
        writeln!(out, "Moves: {}", self.move_count)?;
        let printed = &self.moves[..self.move_count.min(MAX_PRINTED_MOVES)];
        for line in printed.chunks(8) {
            writeln!(out, "  {}", line.iter().map(Move::as_str).collect::<Vec<_>>().join("  "))?;
        }
        if printed.len() < self.move_count {
            writeln!(out, "  and {} more", self.move_count - printed.len())?;
        }
        writeln!(out, "Deadlock: {}", if self.deadlock { "yes" } else { "no" })?;
        writeln!(out, "Warnings: {}", self.warnings.len())?;
        self.warnings.iter().try_for_each(|warning| writeln!(out, "  {}", text::inert(warning)))
    }
}

fn pairs(pairs: Vec<[Cell; 2]>) -> impl ExactSizeIterator<Item = Move> {
    pairs.into_iter().map(|[from, to]| Move::pair(from, to))
}

fn is_grid(file: &InputFile) -> Result<bool> {
    Ok(!files::looks_like_json(&file.decoded.text()) || file.json(|value| Ok(value.is_array()))?)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let source = Source::open(&args.file, args.encoding.get())?;
    let report = match &source {
        Source::File(file) if is_grid(file)? => {
            Report::of_grid(&file.decoded.text(), args).with_context(|| file.path.display().to_string())?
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
