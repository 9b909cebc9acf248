//! What the sides, pieces and squares of two-player games are called on the screen.

use gridrules::{Cell, Game, Move, Outcome, Piece, Reason, Standing, View};

pub fn name(view: &View, side: u8) -> &'static str {
    let names = match view.game {
        "chess" => ["White", "Black"],
        "gomoku" => ["Black", "White"],
        _ => ["Red", "Black"],
    };
    names[usize::from(side == 2)]
}

/// A piece's sign, for a screen that tells the sides apart by colour too.
pub fn sign(view: &View, piece: &Piece) -> char {
    let signs = match view.game {
        "chess" => ["♙♘♗♖♕♔", "♟♞♝♜♛♚"],
        "xiangqi" => ["帅仕相傌俥炮兵", "将士象马车砲卒"],
        "jungle" => ["鼠猫狗狼豹虎狮象"; 2],
        _ => ["●●", "○○"],
    };
    signs[usize::from(piece.side == Some(2))].chars().nth((piece.kind as usize + 9) % 10).unwrap_or('?')
}

/// A piece in plain text: the first side's in capitals.
pub fn letter(view: &View, piece: &Piece) -> char {
    let letters = match view.game {
        "chess" => "PNBRQK",
        "xiangqi" => "KABNRCP",
        "jungle" => "RCDWPTLE",
        _ => return if piece.side == Some(1) { 'X' } else { 'O' },
    };
    let letter = letters.chars().nth((piece.kind as usize + 9) % 10).unwrap_or('?');
    if piece.side == Some(1) { letter } else { letter.to_ascii_lowercase() }
}

/// The letters of a column: a to z, then aa.
pub fn file(col: usize) -> String {
    (col / 26).checked_sub(1).into_iter().chain([col % 26]).map(|place| char::from(b'a' + place as u8)).collect()
}

pub fn rank(view: &View, row: usize) -> usize {
    view.board.rows() - row - usize::from(view.game == "xiangqi")
}

pub fn square(view: &View, cell: Cell) -> String {
    format!("{}{}", file(cell.col as usize), rank(view, cell.row as usize))
}

/// A move as news, to follow the name of its side.
pub fn deed(mv: &Move) -> String {
    match mv.as_str() {
        "accept" => "accepts the draw".into(),
        "claim" => "asks for a ruling".into(),
        _ => format!("plays {mv}"),
    }
}

/// What the side to move may say to end the game, each with the news of it.
pub fn ways_out(game: &Game) -> Vec<(&'static str, String)> {
    let view = game.view();
    let Some(side) = view.status.turn else { return Vec::new() };
    let moves = game.moves();
    let all = [
        ("accept", format!("{} offers a draw", name(&view, 3 - side))),
        ("claim", format!("{} may ask for a ruling", name(&view, side))),
    ];
    all.into_iter().filter(|(word, _)| moves.iter().any(|mv| mv.as_str() == *word)).collect()
}

pub fn ending(view: &View, outcome: Outcome) -> String {
    let (winner, loser) = if outcome.result == Standing::Win { (1, 2) } else { (2, 1) };
    let reason = match outcome.reason {
        Reason::Quit => format!("{} resigned", name(view, loser)),
        Reason::Timeout => format!("{} ran out of time", name(view, loser)),
        Reason::Agreement => "both sides agreed".into(),
        Reason::Line => "five in a row".into(),
        Reason::Den => "the den is taken".into(),
        Reason::NoVacancy => "the board is full".into(),
        other => other.to_string().replace('_', " "),
    };
    match outcome.result {
        Standing::Draw => format!("Draw: {reason}."),
        _ => format!("{} wins: {reason}.", name(view, winner)),
    }
}
