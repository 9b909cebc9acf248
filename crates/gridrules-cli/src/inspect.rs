//! `gridrules inspect`.

use crate::input::{self, EncodingFlag, InputFile};
use crate::levels::{Source, has_extension, unmended, with_key};
use crate::text;
use anyhow::{Context, Result, anyhow, bail};
use gridrules::files::{Labels, Sheet};
use gridrules::limits::MAX_KINDS;
use gridrules::{
    Board, Cell, ErrorKind, Game, Grid, Group, Input, Level, LinkOptions, MatchOptions, Move, Standing, Tile, View,
    files, find_matches, find_pairs, find_swaps,
};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  gridrules inspect my-level.json
  gridrules inspect board.csv --game link --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level, a game's name, or a bare grid as text, CSV, .xlsx or JSON; - reads standard input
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
    /// The sheet of a workbook that has the grid [default: its only one]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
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
    /// How many there are, listed or not. `None` if they are too many to count.
    move_count: Option<usize>,
    deadlock: bool,
    warnings: Vec<String>,
    /// The game as it is dealt, for a level.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

impl Report {
    /// A board with its moves, and nothing else to say.
    fn new(game: &'static str, board: Board, moves: Option<Vec<Move>>) -> Self {
        let move_count = moves.as_ref().map(Vec::len);
        let mut moves = moves.unwrap_or_default();
        moves.truncate(MAX_JSON_MOVES);
        let has_pieces = board.iter().any(|(_, tile)| !matches!(tile, Tile::Empty | Tile::Wall));
        let deadlock = move_count == Some(0) && has_pieces;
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
        let matches = find_matches(&board, options)?;
        let swaps = find_swaps(&board, options)?;
        Ok(Self { matches, ..Self::new(game, board, Some(pairs(swaps))) })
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
                let report = Self::new(level.game(), game.view().board, game.all_moves().ok());
                Self { deadlock: report.move_count == Some(0) && !is_decided, ..report }
            }
        };
        let warnings = level.warnings();
        Ok(Self { name: level.name().map(String::from), warnings, view: Some(game.view()), ..report })
    }

    fn of_grid(sheet: gridrules::Result<Sheet>, args: &Args) -> Result<Self> {
        let name = || args.file.display().to_string();
        let sheet = sheet.with_context(name)?;
        // How the file was understood may be the cause.
        let with_notes =
            |error| anyhow!([vec![sheet.placed(error).to_string()], sheet.notes.clone()].concat().join("; "));
        let mut report = Self::of_sheet(&sheet, args).map_err(with_notes).with_context(name)?;
        report.warnings.extend(sheet.notes);
        Ok(report)
    }

    fn of_sheet(sheet: &Sheet, args: &Args) -> gridrules::Result<Self> {
        let default = Level::named(args.game.as_deref().unwrap_or("match3"))?;
        let game = default.game();
        let cells = sheet.level_board()?;
        let level = || Level::from_value(&json!({"game": game, "board": cells, "empty": args.empty}));
        match default.match_options() {
            Some(options) if sheet.is_plain() => Self::of_board(game, sheet.board(args.empty)?, options),
            None if sheet.is_plain() && Game::new(&default, 0)?.view().input == Input::Pair => {
                let board = sheet.board(args.empty)?;
                let moves = match find_pairs(&board, LinkOptions::default()) {
                    Err(error) if error.kind() == ErrorKind::Limit && has_few_kinds(&board) => None,
                    found => Some(pairs(found?)),
                };
                let warnings = level().map_or_else(|error| vec![error.to_string()], |level| level.warnings());
                Ok(Self { warnings, ..Self::new(game, board, moves) })
            }
            Some(_) if cells.as_array().into_iter().flatten().any(has_empty_cell) => {
                Self::unfilled(&level()?, args.seed)
            }
            _ => Self::of_level(&level()?, args.seed),
        }
    }

    /// A level fills its empty cells before the first move, but in a bare grid they stay empty.
    fn unfilled(level: &Level, seed: u64) -> gridrules::Result<Self> {
        let report = Self::of_level(&with_key(level, "top_spawners", false)?, seed)?;
        Ok(Self { warnings: level.warnings(), ..report })
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let name = self.name.as_ref().map_or(String::new(), |name| format!("{}: ", text::inert(name)));
        writeln!(out, "{name}{}, {rows} rows × {cols} columns", self.game)?;
        match &self.view {
            Some(view) if view.board == self.board => write!(out, "{}", text::view(&view.clone().with_window(None)))?,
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
        writeln!(out, "Moves: {}", self.move_count.map_or("too many to list".into(), |count| count.to_string()))?;
        let printed = &self.moves[..self.moves.len().min(MAX_PRINTED_MOVES)];
        for line in printed.chunks(8) {
            writeln!(out, "  {}", line.iter().map(Move::as_str).collect::<Vec<_>>().join("  "))?;
        }
        if let Some(count) = self.move_count.filter(|&count| count > printed.len()) {
            writeln!(out, "  and {} more", count - printed.len())?;
        }
        writeln!(out, "Deadlock: {}", if self.deadlock { "yes" } else { "no" })?;
        writeln!(out, "Warnings: {}", self.warnings.len())?;
        self.warnings.iter().try_for_each(|warning| writeln!(out, "  {}", text::inert(warning)))
    }
}

fn has_empty_cell(row: &Value) -> bool {
    row.as_array().into_iter().flatten().any(|cell| cell == ".")
}

fn pairs(pairs: Vec<[Cell; 2]>) -> Vec<Move> {
    pairs.into_iter().map(|[from, to]| Move::pair(from, to)).collect()
}

/// Whether a board keeps to the limit on kinds, so that only its pairs can be too many.
fn has_few_kinds(board: &Board) -> bool {
    let kind = |(_, tile)| if let Tile::Piece(kind) = tile { Some(kind) } else { None };
    board.iter().filter_map(kind).collect::<BTreeSet<u64>>().len() <= MAX_KINDS
}

fn is_grid(file: &InputFile) -> Result<bool> {
    if has_extension(&file.path, "jsonl") {
        return Ok(false);
    }
    Ok(!files::looks_like_json(&file.decoded.text()) || file.json(|value| Ok(value.is_array()))?)
}

fn report(args: &Args) -> Result<Report> {
    let labels = args.labels.map(Labels::from);
    let is_readable = input::is_stdin(&args.file) || args.file.exists() && !args.file.is_dir();
    let source = match is_readable.then(|| input::read_argument(&args.file)).transpose()? {
        Some(bytes) if files::is_workbook(&bytes) => {
            return Report::of_grid(Sheet::read_workbook(&bytes, args.sheet.as_deref(), labels), args);
        }
        _ if args.sheet.is_some() => bail!("{} is not a workbook; leave --sheet out", args.file.display()),
        Some(bytes) => Source::File(InputFile::of(&args.file, bytes, args.encoding.get())?),
        None => Source::open(&args.file, args.encoding.get())?,
    };
    if let Source::File(file) = &source
        && is_grid(file)?
    {
        return Report::of_grid(Sheet::read(&file.decoded.text(), labels), args);
    }
    let level = source.level()?;
    if let Some(game) = args.game.as_ref().filter(|game| !game.eq_ignore_ascii_case(level.game())) {
        bail!("this is a level of {}, not of {game}; leave --game out", level.game());
    }
    Ok(Report::of_level(&level, args.seed)?)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let report = report(args)?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?
    } else {
        report.print(&mut out)?
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
