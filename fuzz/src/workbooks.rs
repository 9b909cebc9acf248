//! Workbooks. A changed byte would only break a checksum, so the input is the archive's parts, unpacked.

use gridrules::files::{self, Encoding, TableFile, WorkbookOptions};
use std::fs;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The name and the contents of each part, with a NUL byte after each. An archive stays as it is.
fn packed(input: &[u8]) -> Option<Vec<u8>> {
    if files::is_workbook(input) {
        return Some(input.into());
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut pieces = input.split(|&byte| byte == 0);
    while let (Some(name), Some(contents)) = (pieces.next(), pieces.next()) {
        archive.start_file(String::from_utf8_lossy(name), stored).ok()?;
        archive.write_all(contents).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}

/// Without the parts that are only for show, where changes would be wasted.
fn unpacked(book: &[u8]) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut input = Vec::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let mut xml = String::new();
        part.read_to_string(&mut xml).unwrap();
        if !["theme", "docProps", "Content_Types", "styles"].iter().any(|show| name.contains(show)) {
            let cells = xml.split_once("</sheetData>").map(|(cells, _)| format!("{cells}</sheetData></worksheet>"));
            write!(input, "{name}\0{}\0", cells.unwrap_or(xml)).unwrap();
        }
    }
    input
}

/// What can be imported must come back the same from a second workbook.
pub fn read(input: &[u8]) {
    let Some(bytes) = packed(input) else { return };
    drop(files::read_workbook_grid(&bytes, Some("link"), None));
    drop(TableFile::read(&bytes, Encoding::default(), &["file", "game"]));
    let desk = tempfile::tempdir().unwrap();
    let [book, again, folder] = ["book.xlsx", "again.xlsx", "a/b/levels"].map(|name| desk.path().join(name));
    fs::write(&book, bytes).unwrap();
    let Ok(imported) = files::import_levels(&book, &folder, WorkbookOptions::default()) else {
        return assert!(!desk.path().join("a").exists());
    };
    assert!(imported.written.iter().all(|path| path.starts_with(&folder)));
    let Ok(level) = files::read_level(&imported.written[0]) else { return };
    files::export_levels(&imported.written[..1], &again, WorkbookOptions::default()).unwrap();
    let back = files::import_levels(&again, desk.path().join("back"), WorkbookOptions::default()).unwrap();
    assert_eq!(files::read_level(&back.written[0]).unwrap().to_json(), level.to_json());
}

pub fn seeds() -> Vec<Vec<u8>> {
    let levels = [
        r#"{"game": "link", "name": "=1+1", "board": ["1 2", "2 1"], "meta": {"id": 1.50}}"#,
        r#"{"game": "match3", "kinds": 4, "end": {"moves": 9}, "goals": [{"collect": 1, "count": 5}, {"clear": "keg"}],
            "legend": {"k": "keg:2"}, "include": {"elements": {"keg": {"hp": 2}}}, "shapes": {"dot": ["o x"]},
            "board": ["? ? ? ?", "? ? ? ?", "? ? ? ?", "k ? ? #"]}"#,
        r#"{"game": "match3", "kinds": 4, "goals": [{"clear": "crate"}], "stages": [
            {"board": ["? ? ?", "? ? ?", "? ? ?", "crate ? ?"]}, {"board": ["? ? ?", "? ? ?", "? ? ?", "? ? crate"]}]}"#,
    ];
    let desk = tempfile::tempdir().unwrap();
    let book = desk.path().join("book.xlsx");
    let exported = |level: &str| {
        files::export_levels(&[level], &book, WorkbookOptions::default().with_replace(true)).unwrap();
        fs::read(&book).unwrap()
    };
    let books = levels.map(exported);
    books.iter().map(|book| unpacked(book)).chain([books[0].clone()]).collect()
}
