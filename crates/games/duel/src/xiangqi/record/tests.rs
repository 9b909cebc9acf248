use super::{Notation, convert_record};

fn converted(record: &str) -> String {
    convert_record(record, Notation::Iccs).unwrap_or_else(|error| error.to_string())
}

fn dhtmlxq(fields: &[(&str, &str)]) -> String {
    let field = |(name, value): &(&str, &str)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n");
    format!("[DhtmlXQ]\n{}[/DhtmlXQ]\n", fields.iter().map(field).collect::<String>())
}

#[test]
fn dhtmlxq_gives_its_moves_players_comments_and_result() {
    let usual = "0919293949596979891777062646668600102030405060708012720323436383";
    let first =
        dhtmlxq(&[("red", "甲"), ("binit", usual), ("movelist", "17471022"), ("comment1", "中炮"), ("result", "红胜")]);
    let pgn = converted(&format!("A forum post\n{first}and then{}", dhtmlxq(&[("movelist", "2625")])));
    let games: Vec<&str> = pgn.split("[Game ").skip(1).collect();
    assert!(games[0].contains("[Red \"甲\"]") && games[0].contains("1. B2-E2 {中炮}\n1... B9-C7\n1-0"), "{pgn}");
    assert!(games[1].contains("1. C3-C4\n*") && !pgn.contains("FEN"), "{pgn}");
}

#[test]
fn dhtmlxq_may_start_anywhere_and_with_black() {
    let start = format!("{}49{}00{}30{}", "99".repeat(4), "99".repeat(11), "99".repeat(3), "99".repeat(11));
    let pgn = converted(&dhtmlxq(&[("binit", &start), ("movelist", "0009")]));
    assert!(pgn.contains("[FEN \"r2k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1\"]") && pgn.contains("1... A9-A0"), "{pgn}");
}

#[test]
fn a_record_whose_moves_are_not_understood_is_refused() {
    for (record, cause) in [
        ("[Event \"a\"]\n*".into(), "no move"),
        ("[Event \"a\"]\n{1. h2e2 h9g7}".into(), "no move"),
        ("[Moves 1. h2e2 h9g7]".into(), "no move"),
        ("1-0 h2e2 h9g7".into(), "moves follow its result"),
        ("1. 炮二平五 * 马８进７\n2. 马二进三 1-0".into(), "moves follow its result"),
        ("1. h2e2 *\n[Event \"b\"]\n1. 7747 7062".into(), "game 2: move 1 of Red, \"7747\""),
        (format!("[Event \"a\"]\n1. h2e2\n{}", dhtmlxq(&[("movelist", "2625")])), "a file of its own"),
        (dhtmlxq(&[("title", "a")]), "game 1: it has no moves"),
        (dhtmlxq(&[("movelist", "262")]), "DhtmlXQ_movelist"),
        (dhtmlxq(&[("movelist", "2623")]), "move 1 of Red"),
    ] {
        let refusal = convert_record(&record, Notation::Iccs).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{record}: {refusal}");
    }
}

#[test]
fn a_markdown_fence_changes_nothing() {
    assert_eq!(converted("```pgn\n1. h2e2 h9g7\n```\n"), converted("1. h2e2 h9g7"));
}

/// The moves of a record, as `play` takes them, or the refusal.
fn moves(record: &str) -> String {
    let pgn = match convert_record(record, Notation::Iccs) {
        Ok(pgn) => pgn,
        Err(error) => return error.to_string(),
    };
    let words = pgn.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace);
    let moves = words.filter(|word| word.len() == 5 && word.as_bytes()[2] == b'-');
    moves.map(|mv| mv.replace('-', "").to_lowercase()).collect::<Vec<_>>().join(" ")
}

#[test]
fn wxf_files_give_their_headers_and_every_game() {
    let first = "FORMAT\tWXF\nRED\tLi ; 1500 ;;\nRESULT  0-1\n\nSTART{\n 1. C2.5 h8+7 !2. H2+3 {why} r9.8\n}END\n";
    let second = "FORMAT WXF\nFEN 3k5/9/9/9/9/9/9/9/9/R3K4 b\nSTART{ 1. .... K4+1 }END";
    let pgn = converted(&format!("{first}{second}"));
    assert!(pgn.contains("[Red \"Li ; 1500\"]") && pgn.contains("{why}\n2... I9-H9\n0-1\n"), "{pgn}");
    assert_eq!(moves(&pgn), "h2e2 h9g7 h0g2 i9h9 d9d8");
    assert!(moves(&first.replace("}END", "")).contains("never closed"));
    assert!(moves(&format!("SETUP{{ Ke0 }}\n{first}")).contains("begins with FEN"));
}

#[test]
fn algebraic_moves_count_ranks_as_their_record_does() {
    let expected = "h2e2 h9g7 g3g4 i9h9 e2e6 g7e6 g4g5 h9h8 g5f5";
    let start = "[FEN \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR[] w - - 0 1\"]";
    for head in ["", "[Variant \"xiangqi\"]", "[Variant \"Xiangqi\"]", start] {
        for body in [
            "1. Che2 Hg7 2. g4 Rh9 3. Cxe6 Hxe6 4. g5 Rh8 5. gf5 *",
            "1. Che3 Nhg8 2. Pg5 Rh10 3. Cxe7 Nxe7 4. Pg6 Rh9 5. Pf6 *",
        ] {
            assert_eq!(moves(&format!("{head}\n{body}")), expected, "{head} {body}");
        }
    }
    assert_eq!(moves("[Variant \"xiangqi\"]\n1. h3e3 h10g8"), "h2e2 h9g7");
    assert_eq!(moves("[Variant \"Xiangqi\"]\n1. h2e2 h9g7"), "h2e2 h9g7");
    assert!(moves("1. Che3 Hg8 2. Hd2").contains("\"Hd2\" (ply 3): the horse's leg"));
}

#[test]
fn moves_that_fit_either_count_or_chess_need_a_tag() {
    assert_eq!(moves("[Variant \"xiangqi\"]\n1. Ra2"), "a0a2");
    assert_eq!(moves("[Variant \"Xiangqi\"]\n1. Ra2"), "a0a1");
    assert!(moves("[Game \"Chinese Chess\"]\n1. Ra2").contains("from 0 or from 1"));
    assert!(moves("[Event \"chess\"]\n1. e4 e5").contains("--game chess"));
}

#[test]
fn ruled_lines_are_skipped_and_a_repetition_ends_nothing() {
    assert_eq!(moves("======\n1. 炮二平五 马８进７\n——————"), "h2e2 h9g7");
    let cycles = ["h0g2 h9g7 g2h0 g7h9"; 4].join(" ");
    assert_eq!(moves(&cycles), cycles);
}

#[test]
fn what_is_written_suits_elephanteye() {
    let expected = "[Format \"ICCS\"]\n\n1. H2-E2 {sad :（}\n1... H9-G7 {(fine)}\n*\n";
    assert_eq!(converted("1. h2e2 {sad :(} h9g7 {(fine)}"), expected);
}

#[test]
fn a_file_that_mixes_formats_is_refused() {
    let forum = dhtmlxq(&[("movelist", "2625")]);
    let formats = [&forum, "[Event \"b\"]\n1. 兵七进一 卒７进１ *\n", "FORMAT WXF\nSTART{\n1. P7+1 P7+1 }END\n"];
    for first in formats {
        for second in formats {
            let result = converted(&[first, second].concat());
            let is_refused = result.contains("in a file of");
            assert!(if first == second { result.matches("C3-C4").count() == 2 } else { is_refused }, "{result}");
        }
    }
}

#[test]
fn games_with_no_numbers_and_brackets_among_moves_lose_nothing() {
    assert_eq!(moves("炮二平五 马８进７ 红胜\n\n兵七进一 卒７进１ 黑胜"), "h2e2 h9g7 c3c4 g6g5");
    assert_eq!(moves("1. 炮二平五 马８进７ [图1]\n2. 马二进三 车９平８ resign"), "h2e2 h9g7 h0g2 i9h9");
}

#[test]
fn the_tag_of_the_result_is_written_as_pgn_has_it() {
    for (record, tag) in [
        ("RESULT 0.5-0.5\nSTART{ C2=5 }END", "1/2-1/2"),
        ("[Result \"红胜\"]\nh2e2", "1-0"),
        ("[Result \"*\"]\nh2e2 0-1", "0-1"),
        ("[Result \"adjourned\"]\nh2e2", "adjourned"),
    ] {
        assert!(converted(record).contains(&format!("[Result \"{tag}\"]")), "{record}");
    }
}
