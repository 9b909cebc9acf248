//! Good inputs, mostly from the project's own files.

use gridrules::{Bot, Game, Level};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// The contents of the files in a folder of the repository whose names start so.
pub fn files(folder: &str, start: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)).into_iter().flatten();
    let named = entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
    let mut paths: Vec<_> = named.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The lines of a file in `compat`.
pub fn json_lines(name: &str) -> Vec<Value> {
    let text = String::from_utf8(files("compat", name).concat()).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The lines of the corpus of levels and saves.
pub fn kept() -> Vec<Value> {
    Level::games().flat_map(|game| json_lines(&format!("{game}.jsonl"))).collect()
}

fn typed<const N: usize>(texts: [&str; N]) -> Vec<Vec<u8>> {
    texts.map(Vec::from).into()
}

pub fn grids() -> Vec<Vec<u8>> {
    let mut grids = typed([
        "1 1 2\n# * .\n",
        "\u{feff}Level 1\r\n1;2.0;\"3\"\r\n\r\n３;;-1\r\n",
        "```\n1,2\n2,1\n```",
        "1\t2\n?\tcrate:2\n",
        "[[1, 2, null], \"1 # 2\"] // rows",
    ]);
    grids.push("\u{feff}1,2\n2,1".encode_utf16().flat_map(u16::to_le_bytes).collect());
    grids
}

pub fn levels() -> Vec<Vec<u8>> {
    kept()
        .iter()
        .flat_map(|line| [&line["level"], &line["save"]["level"]].map(|level| level.to_string().into()))
        .chain(files("levels/mechanics", ""))
        .collect()
}

pub fn rules() -> Vec<Vec<u8>> {
    let rules = [
        "match_beside\nkind == 1 and not n > 3\nmove self to next(path, self)\nhp -= 1\nn += size",
        "hit\nload(all) % 2 or goal(0)\nhit area(hook, cells) | rows(self) - at(1, 2)\nload = random(3)",
        "move\nmoves * 2 / 3 <= top\nput 2+line on pick(2, ordinary)\ngravity = up\ntop += 1\nshuffle kinds",
        "rest\ndestroyed(crate) and n\nchange most(of_kind(2), row(it)) to bomb@5\nn = 0\nscore += 9\nshuffle",
        "counter\nreached(load, 0)\ndestroy where(blockers, hp(it) < 2)\nremove joined(self, empty)\nlose",
        "fire\nfired(line, blast)\nkind(each(specials, shift(it, 1, -1))) = min(kinds, 2)\nwin",
    ];
    rules.map(Vec::from).into()
}

/// As another revision's, a save opens from its snapshot.
pub fn saves() -> Vec<Vec<u8>> {
    let both = |line: &Value| {
        let mut outdated = line["save"].clone();
        outdated["revision"] = 0.into();
        [line["save"].to_string().into(), outdated.to_string().into()]
    };
    kept().iter().flat_map(both).collect()
}

pub fn positions() -> Vec<Vec<u8>> {
    let opening = |name| {
        let mut game = Game::new(&Level::named(name).unwrap(), 0).unwrap();
        let mut lines = vec![name.to_owned(), game.view().fen.unwrap_or_default()];
        for _ in 0..6 {
            if let Ok(hint) = game.hint(Bot::Casual) {
                lines.push(hint.mv.to_string());
                game.play(hint.mv).unwrap();
            }
        }
        lines.join("\n").into()
    };
    let others = typed([
        "xiangqi\n\n炮二平五\n马８进７\nH2+3\nR9=8",
        "xiangqi\n3k5/4P4/4P4/4P4/9/9/9/9/9/R3K4 w - - 0 1\n前兵平四",
        "chess\nr3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\ne5d6\ne8g8\nb7a8n",
        "chess\nr3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\nexd6\nO-O\nbxa8=Q\nRxa8\ne1a1",
    ]);
    Level::games().map(opening).chain(others).collect()
}

pub fn records() -> Vec<Vec<u8>> {
    typed([
        "[Game \"Chinese Chess\"]\n[Red \"a \\\"b\\\"\"]\n\n1. 炮二平五 {a note} 马８进７ (1... 炮８平５) 2. 马二进三 1-0\n",
        "[FEN \"3k5/4P4/4P4/4P4/9/9/9/9/9/R3K4 w\"]\n1. 前兵平四 *\n\n[Event \"2\"]\n1. H2-E2 H9-G7 ; why\n2. H2+3 R9=8 1/2-1/2",
        "FORMAT\tWXF\nRED\tA\nFEN 3k5/9/9/9/9/9/9/9/9/R3K4 r\nSTART{\n 1. R9+1 k4+1 !2. R9.8 {why}\n}END\n",
        "[DhtmlXQ]\n[DhtmlXQ_red]A[/DhtmlXQ_red]\n[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]\n[/DhtmlXQ]",
        "[Variant \"xiangqi\"]\n1. Che2 Hg7 2. g4 Rh9 3. Cxe6 *\n-----\n[Variant \"Xiangqi\"]\n1. Che3 Nhg8 2. Pg5 Rh10 *",
    ])
}

pub fn chess_records() -> Vec<Vec<u8>> {
    typed([
        "[Event \"a \\\"b\\\"\"]\n\n1. e4! {a note} e5 (1... c5 $1 (1... --) 2. Nf3 +-) 2. g1f3 ; why\nNc6 1-0\n\n1. d4 *",
        "[FEN \"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9\"]\n9. exd6 e.p. O-O 10. bxa8=Q Rxa8 11. 0-0-0 ♜a1+ ½-½",
    ])
}

pub fn requests() -> Vec<Vec<u8>> {
    let asked = |transcript: Vec<u8>| {
        let lines = transcript.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"> "));
        lines.flatten().copied().collect()
    };
    let on_boards = [
        r#""find_swaps", "params": {"board": [[1, 1, 2, 1], "3 # * ."], "mode": "connected", "grid": "hex", "min": 2}"#,
        r#""settle", "params": {"board": ["1 0 1", "1 2 1", "1 2 -1"], "empty": -1, "diagonals": true}"#,
        r#""find_link", "params": {"board": ["1 2 1"], "from": [0, 0], "to": "0,2", "turns": 2, "outside": true}"#,
        r#""reshuffle", "params": {"board": ["1 2 #", "2 1 0"], "seed": "9", "gravity": "down", "difficulty": "hard"}"#,
        r#""slide", "params": {"board": ["2 2 4 0"], "direction": "left"}"#,
        r#""find_line", "params": {"board": ["1 1 1 2"], "at": [0, 1], "length": 3, "exact": true}"#,
        r#""forbidden_points", "params": {"board": ["1 1 1 0 1 1", "0 2 0 1 0 0"]}"#,
        r#""end_reason", "params": {"board": ["1 2"], "score": 5, "elapsed_ms": 9, "end": {"time_ms": 8, "crowded": 90}}"#,
        r#""simulate", "params": {"level": "match3", "bot": "casual", "overtime": 2, "precision": 0.1, "think_ms": 9}"#,
        r#""tune", "params": {"level": {"game": "match3", "end": {"score": 100}}, "win_rate": 0.5}"#,
    ];
    let on_boards = on_boards.map(|call| format!(r#"{{"jsonrpc": "2.0", "id": 1, "method": {call}}}"#).into());
    files("golden", "").into_iter().map(asked).chain(on_boards).collect()
}

pub fn protocols() -> Vec<Vec<u8>> {
    typed([
        "chess\nuci\nisready\nposition startpos moves e2e4\ngo wtime 9 btime 9 winc 1 movestogo 2 searchmoves e7e5\nquit",
        "xiangqi\nucci\nsetoption usemillisec true\nposition fen 3k5/9/9/9/9/9/9/9/9/R3K4 w\nbanmoves a0a1\ngo ponder time 1\nponderhit",
        "jungle\nucinewgame\ngo infinite\nstop\ngo mate 1 depth 2 movetime 1",
        "gomoku\nSTART 9\nINFO rule 4\nBEGIN\nTURN 1,1\nTAKEBACK 1,1\nRECTSTART 6,7\nBOARD\n1,1,1\n2,2,2\nDONE\nRESTART\nABOUT\nEND",
    ])
}

pub fn calls() -> Vec<Vec<u8>> {
    let each_call = (0..20).rev().flat_map(|choice| [choice, 3, 4, choice]);
    (0..kept().len() as u8).map(|level| [level, 1].into_iter().chain(each_call.clone()).collect()).collect()
}
