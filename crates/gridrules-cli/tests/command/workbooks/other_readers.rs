//! Bare grids and tables in workbooks, and the limits of every reader.

use super::book::{Book, Typed};
use crate::Desk;
use gridrules::files::{self, Encoding, TableFile};
use gridrules::{Error, ErrorKind};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

fn book_with(corner: &str, lines: &str) -> Book {
    let mut book = Book::default();
    book.tab("Grid").fill(corner, lines);
    book
}

#[test]
fn a_grid_is_read_as_from_csv() {
    let desk = Desk::new();
    let expected = desk.write("a.csv", "3,1,2\n2,,#\n").run("inspect a.csv --json").json()[0]["board"].take();
    let sheets = [
        ("A1", "3 1 2\n2 ~ #"),
        ("C4", "3 1 2\n2 ~ #"),
        ("A1", "Level-7\n\n~ 3 1 2\n~ 2 . #"),
        ("B2", "~ A B C\n1 3 1 2\n2 2 ~ #"),
        ("A1", "3,1,2\n2,,#"),
    ];
    for (corner, lines) in sheets {
        let ran = desk.feed("inspect - --json", book_with(corner, lines).bytes());
        assert_eq!(ran.succeeds().json()[0]["board"], expected, "{lines}");
    }
}

#[test]
fn a_fault_in_a_grid_is_named_by_its_cell() {
    let desk = Desk::new();
    let mut book = book_with("B2", "~ A B C\n1 3 1 2\n2 2 1 zz");
    desk.feed("inspect -", book.bytes()).fails_with(1, r#"sheet "Grid", cell E4: "#);
    book.tab("Grid").set("E4", Typed::Date);
    desk.feed("inspect -", book.bytes()).fails_with(1, "cell E4: it holds a date");
    desk.feed("inspect -", patched("sheet1.xml", "<v>2</v>", "<f>1+1</f>"))
        .fails_with(1, "A2: its formula has no stored");
    book.tab("Other").fill("A1", "1 2\n2 1");
    desk.feed("inspect -", book.bytes()).fails_with(1, "--sheet: Grid, Other");
    assert_eq!(files::read_workbook_grid(&book.bytes(), Some("other"), None), "1 2\n2 1".parse());
    desk.feed("inspect - --sheet Other", book.bytes()).succeeds();
}

#[test]
fn a_table_is_found_by_its_headings() {
    let read = |book: &Book| TableFile::read(&book.bytes(), Encoding::default(), &["level", "win_rate"]);
    let mut book = book_with("A1", "level attempts");
    book.tab("Curve").fill("B2", "Level Win-Rate\n\"a\",b 1\n~ x").set("B4", Typed::Date);
    let table = read(&book).unwrap();
    assert_eq!(table.text, "\n,\"Level\",\"Win-Rate\"\n,\"\"\"a\"\",b\",\"1\"\n,\"(a date)\",\"x\"\n");
    let placed = |message: &str| table.placed(Error::level(message)).to_string();
    assert_eq!(placed("line 4: win_rate is no number"), r#"sheet "Curve", cell C4: win_rate is no number"#);
    assert!(placed("line 4: no such name").starts_with(r#"sheet "Curve", cell B4: it holds a date"#));
    *book.tab("Copy") = book.tab("Curve").clone();
    assert!(read(&book).unwrap_err().to_string().contains("both have the table"));
}

/// A small workbook in which one text of one part is replaced.
fn patched(part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(book_with("A1", "a 1\n2 1").bytes())).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let mut file = source.by_index(index).unwrap();
        let name = String::from_utf8(file.name_raw().into()).unwrap();
        let mut xml = String::new();
        file.read_to_string(&mut xml).unwrap();
        assert!(!name.ends_with(part) || xml.contains(old), "{xml}");
        let xml = if name.ends_with(part) { xml.replacen(old, new, 1) } else { xml };
        copy.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        copy.write_all(xml.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

/// The same with another size in the directory's entry for its first part.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = book_with("A1", "1 2").bytes();
    let entry = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_workbook_past_the_limits_is_refused() {
    let mut repeating = Book::default();
    for row in 1..600 {
        repeating.tab("Grid").set(&format!("A{row}"), &*"a".repeat(30_000));
    }
    let styles = format!("<numFmt formatCode=\"{}\"/>{}<cellXfs", "0".repeat(100_000), "<xf/>".repeat(2000));
    let twice = r#"<sheet name="Twin" sheetId="2" r:id="rId1"/></sheets>"#;
    let cases = [
        (claiming(1 << 30), ErrorKind::Limit, "unpacks to more than the limit"),
        (claiming(10), ErrorKind::Parse, "damaged"),
        (patched("sheet1.xml", "A1:B2", "A1:XFD1048576"), ErrorKind::Limit, "says that it ends here"),
        (book_with("XFD1048576", "1").bytes(), ErrorKind::Limit, "cell XFD1048576"),
        (book_with("A1", "1 1").bytes()[..900].into(), ErrorKind::Parse, "damaged"),
        (patched("sheet1.xml", "<row", &"<".repeat(6_000_000)), ErrorKind::Limit, "more formatted cells"),
        (patched("sheet1.xml", "<row", &" ".repeat(2 << 20)), ErrorKind::Limit, "a longer text"),
        (repeating.bytes(), ErrorKind::Limit, "MiB of text"),
        (patched("styles.xml", "<cellXfs", &styles), ErrorKind::Limit, "more styles"),
        (patched("workbook.xml", "</sheets>", twice), ErrorKind::Parse, "the same part"),
    ];
    for (bytes, kind, cause) in cases {
        let error = files::read_workbook_grid(&bytes, None, None).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{cause}: {error}");
    }
}
