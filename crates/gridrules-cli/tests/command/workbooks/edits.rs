//! Edits as designers make them are read rightly, or their cell is named.

use super::book::{Book, Typed};
use crate::{Desk, Ran};
use gridrules::files;
use serde_json::{Value, json};

/// Its row is file, sheet, game, name, kinds, end.moves, goal 1, goal 2 and goal 2 count, in A2 to I2. On its sheet the
/// legend is in A4 and A5, the board in B8:E11, the ground in B14:E17, and `elements` in A20.
const LEVEL: &str = r#"{"game": "match3", "name": "One", "kinds": 4, "end": {"moves": 20},
    "goals": [{"clear": "jelly"}, {"collect": 2, "count": 15}], "legend": {"j": "jelly", "k": "keg"},
    "board": ["? ? ? ?", "? ? ? ?", "? ? ? ?", "k ? ? #"], "ground": [". . . .", ". j j .", ". j j .", ". j . ."],
    "elements": {"keg": {"like": "crate"}}}"#;

type Edit = fn(&mut Book) -> &mut super::book::Tab;

fn exported(level: &str) -> Book {
    let desk = Desk::new();
    desk.write("one.json", level).run("export one.json --out book.xlsx").succeeds();
    Book::open(&desk, "book.xlsx")
}

fn imported(book: &Book, edit: Edit) -> (Desk, Ran) {
    let mut book = book.clone();
    edit(&mut book);
    let desk = Desk::new();
    let ran = desk.write("book.xlsx", book.bytes()).run("import book.xlsx --out out");
    (desk, ran)
}

#[test]
fn what_is_meant_clearly_is_read() {
    let wider = json!({"board": ["1 ? ? ? ?", "2 ? ? ? ?", "3 ? ? ? ?", "4 k ? ? #"],
        "ground": [". . . . .", ". . j j .", ". . j j .", ". . j . ."]});
    let taller = json!({"board": ["? ? ? ?", "# ? ? #", "? ? ? ?", "? ? ? ?", "k ? ? #"],
        "ground": [". . . .", ". j j .", ". j j .", ". j . .", ". . j ."]});
    let cases: &[(Edit, Value)] = &[
        (|book| book.tab("Levels").set("F2", 25).set("D2", 7), json!({"end": {"moves": 25}, "name": "7"})),
        (|book| book.tab("Levels").set("F2", " ２５ "), json!({"end": {"moves": 25}})),
        (
            |book| book.tab("Levels").set("F2", Typed::Formula("0.29*100", "28.999999999999996")),
            json!({"end": {"moves": 29}}),
        ),
        (
            |book| book.tab("Levels").fill("J1", "Diagonals Notes //done meta.By\nTRUE hard x Mei"),
            json!({"diagonals": true, "meta": {"By": "Mei"}}),
        ),
        (|book| book.tab("Levels").insert_row("A1").set("A1", Typed::Date).insert_column("A1"), json!({})),
        (
            |book| book.tab("Levels").set("G1", "goal 3"),
            json!({"goals": [{"collect": 2, "count": 15}, {"clear": "jelly"}]}),
        ),
        (
            |book| book.tab("one").set("B8", 3).set("C8", Typed::Formula("B11", "k")),
            json!({"board": ["3 k ? ?", "? ? ? ?", "? ? ? ?", "k ? ? #"]}),
        ),
        (
            |book| book.tab("one").fill("B17", "~ ~ ~ ~"),
            json!({"ground": [". . . .", ". j j .", ". j j .", ". . . ."]}),
        ),
        (|book| book.tab("one").insert_column("B1").fill("B8", "1\n2\n3\n4").set("B14", "."), wider),
        (|book| book.tab("one").fill("B18", ". . j .").insert_row("A9").fill("B9", "# ? ? #"), taller),
        (|book| book.tab("one").insert_column("A1").insert_row("A1").set("B1", "Too hard, I think"), json!({})),
        (
            |book| {
                book.tab("one")
                    .set("A6", "c=crate:2")
                    .fill("A22", "cover\n~ . . . .\n~ . . . .\n~ . chain . .\n~ . . . .")
            },
            json!({"legend": {"j": "jelly", "k": "keg", "c": "crate:2"}, "cover": [". . . .", ". . . .", ". chain . .", ". . . ."]}),
        ),
        (|book| book.tab("one").set("A11", "// mind the keg").set("A12", "// and the wall"), json!({})),
        (|book| book.tab("To do").fill("A1", "more levels"), json!({})),
    ];
    let book = exported(LEVEL);
    for (edit, changes) in cases {
        let (desk, ran) = imported(&book, *edit);
        ran.succeeds();
        let mut expected: Value = serde_json::from_str(LEVEL).unwrap();
        expected.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(files::read_json(&desk.read("out/one.json")).unwrap(), expected);
    }
}

fn with_copy(book: &mut Book) -> &mut Book {
    *book.tab("one (2)") = book.tab("one").clone();
    book
}

#[test]
fn a_copied_sheet_with_a_row_is_a_new_level() {
    let (desk, ran) = imported(&exported(LEVEL), |book| {
        with_copy(book).tab("one (2)").set("B8", "#");
        book.tab("Levels").fill("A3", "two ~ match3").set("B3", "one (2)")
    });
    ran.succeeds();
    assert!(desk.read("out/two.json").contains("# ? ? ?") && !desk.read("out/one.json").contains("# ? ? ?"));
}

#[test]
fn a_blank_cell_of_a_board_is_empty_and_is_named() {
    let (desk, ran) = imported(&exported(LEVEL), |book| book.tab("one").set("C9", ""));
    assert!(ran.succeeds().err.contains(r#"sheet "one", cell C9: a blank cell"#));
    assert!(desk.read("out/one.json").contains("? . ? ?"));
}

#[test]
fn a_fault_is_named_by_its_cell_and_nothing_is_written() {
    let cases: &[(Edit, &str, &str)] = &[
        (|book| book.tab("Levels").set("D2", Typed::Date), "Levels D2", "a date"),
        (|book| book.tab("Levels").set("E2", "many"), "Levels E2", "whole number"),
        (|book| book.tab("Levels").set("E2", Typed::Merged("4")), "Levels E2", "merged"),
        (|book| book.tab("Levels").set("F2", Typed::Formula("1/0", "#DIV/0!")), "Levels F2", "gives an error"),
        (|book| book.tab("Levels").set("F1", "end.mvoes"), "Levels F2", "did you mean \"moves\""),
        (|book| book.tab("Levels").set("C2", "mach3"), "Levels C2", "did you mean \"match3\""),
        (|book| book.tab("Levels").set("G2", "clear jely"), "Levels G2", "did you mean \"jelly\""),
        (|book| book.tab("Levels").set("I2", "2.000"), "Levels I2", "write 2000 or 2"),
        (|book| book.tab("Levels").set("I2", -1), "Levels I2", "whole number"),
        (|book| book.tab("Levels").set("H2", ""), "Levels I2", "goal 2 is blank"),
        (|book| book.tab("Levels").set("K2", 5), "Levels K2", "no heading"),
        (|book| book.tab("Levels").fill("J1", "owner\nMei"), "Levels J2", "start its heading with //"),
        (|book| book.tab("Levels").set("J1", "Kinds"), "Levels J1", "two columns"),
        (|book| book.tab("Levels").set("A2", "../one.json"), "Levels A2", "within the folder"),
        (|book| book.tab("Levels").fill("A3", "ONE.json one match3"), "Levels A3", "is taken"),
        (|book| book.tab("Levels").set("B2", "ones"), "Levels B2", "did you mean \"one\""),
        (|book| with_copy(book).tab("Levels"), "one (2) A1", "no row"),
        (|book| book.tab("one").set("D9", "crat"), "one D9", "did you mean \"crate\""),
        (|book| book.tab("one").set("D15", Typed::Date), "one D15", "a date"),
        (|book| book.tab("one").set("D9", "1 2"), "one D9", "several words"),
        (|book| book.tab("one").set("H9", "nice"), "one F8", "H9"),
        (|book| book.tab("one").insert_row("A10"), "one B10", "this row of board is blank"),
        (|book| book.tab("one").fill("B11", "~ ~ ~ ~"), "one B11", "this row of board is blank"),
        (|book| book.tab("one").insert_column("C1"), "one C8", "this column of board is blank"),
        (|book| book.tab("one").fill("B12", "? ? ? ?"), "one A13", "ground has 4 rows"),
        (|book| book.tab("one").set("A13", "grund"), "one A13", "did you mean \"ground\""),
        (|book| book.tab("one").set("A13", "board"), "one A13", "another cell too"),
        (|book| book.tab("one").set("A5", "k = kegg"), "one A5", "did you mean \"keg\""),
        (|book| book.tab("one").set("A19", ""), "one A20", "no heading above"),
        (|book| book.tab("one").set("A20", "{“keg”: {}}"), "one A20", "curled"),
        (|book| book.tab("one").fill("A20", "{\"keg\":{\n\"hp\":\"x\"\n}}"), "one A21", "elements.keg.hp"),
    ];
    let book = exported(LEVEL);
    for (edit, place, cause) in cases {
        let (desk, ran) = imported(&book, *edit);
        let (sheet, cell) = place.rsplit_once(' ').unwrap();
        let start = format!("error: book.xlsx: sheet \"{sheet}\", cell {cell}: ");
        assert!(ran.status == 1 && ran.err.starts_with(&start) && ran.err.contains(cause), "{place}: {}", ran.err);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_cell_of_a_later_stage_is_named_on_its_own_grid() {
    let level = r#"{"game": "match3", "kinds": 4, "stages": [
        {"until": "score > 9", "board": ["? ? ? ? ? ?", "? ? ? ? ? ?", "? ? ? ? ? ?"]},
        {"board": ["? ? ? ?", "? ? ? ?", "? ? ? ?"]}]}"#;
    imported(&exported(level), |book| book.tab("one").set("C10", "zz")).1.fails_with(1, "cell C10: ");
}
