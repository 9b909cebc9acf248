//! Files that are not UTF-8.

use crate::Desk;
use gridrules::files::{self, Encoding};
use std::fs;

fn encoded(text: &str, label: &str) -> Vec<u8> {
    label.parse::<Encoding>().unwrap().encode(text).unwrap()
}

#[test]
fn every_command_refuses_another_encoding_until_it_is_named() {
    let desk = Desk::new();
    desk.write("link.json", encoded(r#"{"game": "link", "rows": 2, "cols": 2, "kinds": 1, "name": "第一關"}"#, "big5"));
    desk.write("chess.json", encoded(r#"{"game": "chess", "name": "第一關"}"#, "big5"));
    desk.write("grid.txt", encoded("第一關\n1 2\n2 1", "big5"));
    for command in [
        "inspect link.json",
        "inspect grid.txt",
        "solve link.json",
        "simulate link.json --games 1",
        "seeds link.json --count 1 --among 2",
        "perft chess.json --depth 1",
        "engine chess.json",
        "play link.json --seed 1 --save a.save.json",
        "verify a.save.json --level link.json --seed 1",
    ] {
        desk.run(command).fails_with(1, "--encoding");
        let ran = desk.run(&format!("{command} --encoding big5"));
        assert_eq!(ran.status, 0, "{command}: {}", ran.err);
    }
    desk.run("inspect link.json --encoding big6").fails_with(2, "unknown encoding");

    // A save is UTF-8 whatever the flag says, and one that an editor has saved otherwise opens too.
    assert!(desk.read("a.save.json").contains("第一關"));
    desk.write("b.save.json", encoded(&desk.read("a.save.json"), "big5"));
    for name in ["a", "b"] {
        assert_eq!(desk.run(&format!("play {name}.save.json --encoding big5")).status, 0);
    }
}

#[test]
fn tune_writes_a_file_back_as_it_was_read() {
    let level = "{\n  // 木\n  \"game\": \"match3\", \"name\": \"木\", \"end\": {\"moves\": 5}\n}\n";
    for (start, label, line_end, flag) in [
        ("", "gbk", "\r\n", "--encoding gbk"),
        ("", "shift_jis", "\r", "--encoding sjis"),
        ("\u{feff}", "utf-16be", "\r\n", ""),
        ("\u{feff}", "utf-8", "\n", "--encoding gbk"),
        ("```json\n", "utf-8", "\n", ""),
    ] {
        let desk = Desk::new();
        let end = if start.starts_with('`') { "```\n" } else { "" };
        let written = format!("{start}{level}{end}").replace('\n', line_end);
        let ran = desk.write("a.json", encoded(&written, label)).run(&format!("tune a.json --games 20 --write {flag}"));
        assert!(ran.status == 0 && ran.out.starts_with("木: "), "{label}: {}{}", ran.out, ran.err);

        let after = fs::read(desk.path("a.json")).unwrap();
        let text = files::decode_as(&after, label.parse().unwrap()).unwrap();
        assert!(text.contains("// 木\n") && text.contains("medals") && text.ends_with(&format!("}}\n{end}")), "{text}");
        let mark = start.trim_start_matches("```json\n");
        assert_eq!(after, encoded(&format!("{mark}{}", text.replace('\n', line_end)), label), "{label}");
    }
}

#[test]
fn tune_refuses_a_file_that_its_encoding_cannot_write() {
    let desk = Desk::new();
    // The label gbk reads all of GB 18030, but writes only its two-byte part.
    let level = encoded(r#"{"game": "2048", "name": "🐱"}"#, "gb18030");
    desk.write("a.json", &level).run("tune a.json --write --encoding gbk").fails_with(1, "GBK cannot hold");
    assert_eq!(fs::read(desk.path("a.json")).unwrap(), level);
}

#[test]
fn convert_writes_the_encoding_that_it_reads_unless_told_otherwise() {
    let desk = Desk::new();
    desk.write("a.pgn", encoded("[Red \"紅方\"]\r\n1. 炮二平五 馬８進７\r\n", "big5"));
    desk.run("convert a.pgn --to wxf").fails_with(1, "--encoding");
    let written =
        |flags: &str| desk.command(&format!("convert a.pgn --encoding big5 {flags}")).output().unwrap().stdout;
    let wxf = "[Red \"紅方\"]\n[Format \"WXF\"]\n\n1. C2=5 H8+7\n*\n";
    assert_eq!(written("--to wxf"), encoded(wxf, "big5"));
    assert_eq!(files::decode(&written("--to wxf --output-encoding utf-16")).unwrap(), wxf);

    let refused = desk.run("convert a.pgn --to chinese --encoding big5");
    refused.fails_with(1, "Big5 cannot hold the character '马'");
    assert_eq!(refused.out, "");
    assert!(String::from_utf8(written("--to chinese --output-encoding utf-8")).unwrap().contains("马８进７"));
}
