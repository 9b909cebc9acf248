//! Holding a workbook to the limits before it is read. A small zip archive can unpack to any size.

use super::{MAX_SHEETS, damaged};
use crate::files::is_workbook;
use crate::jsonc::unreadable;
use gridrules_core::error::{Error, Result};
use gridrules_spec::json::check_length;
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeSet;
use std::io::{self, BufReader, Cursor, Read};
use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_PARTS: usize = 4 * MAX_SHEETS;
/// A filled cell has four, and a blank one that is formatted has one.
const MAX_TAGS: usize = 5_000_000;
const MAX_TEXT_BYTES: usize = 1 << 20;
/// The parts that the reader keeps whole, by a piece of their names. Sheets are read as a stream.
const KEPT_PARTS: [&str; 4] = ["workbook", "styles.xml", "sharedstrings.xml", "theme1.xml"];
/// Each element of such a part costs the reader some memory, and may bring a copy of another's attribute.
const ELEMENT_BYTES: usize = 256;
const MAX_KEPT_BYTES: usize = 128 << 20;

pub(super) fn check(bytes: &[u8]) -> Result<()> {
    check_length(bytes.len())?;
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(unreadable("this is an .xls file, or has a password; save it as .xlsx, with no password"));
    }
    if !is_workbook(bytes) {
        return Err(unreadable("this is not an .xlsx workbook; save the whole workbook as .xlsx"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_PARTS {
        return Err(Error::limit(format!("the workbook has more than the limit of {MAX_PARTS} parts")));
    }
    let mut claimed: u64 = 0;
    for index in 0..archive.len() {
        claimed = claimed.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if claimed > MAX_UNPACKED_BYTES {
        let most = MAX_UNPACKED_BYTES >> 20;
        return Err(Error::limit(format!("the workbook unpacks to more than the limit of {most} MiB")));
    }
    let mut tags = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_ascii_lowercase();
        // The archive's reader fails if a part is larger than it claims.
        let mut part = Counted { part, is_xml: name.ends_with(".xml") || name.ends_with(".rels"), tags, run: 0 };
        let is_kept = part.is_xml && KEPT_PARTS.iter().any(|kept| name.contains(kept));
        let read = if is_kept { check_kept(&mut part) } else { Ok(()) };
        let read = read.and_then(|()| io::copy(&mut part, &mut io::sink()).map_err(damaged));
        if part.is_past_limit() {
            return Err(Error::limit("the workbook has more formatted cells, or a longer text, than the limit"));
        }
        read?;
        tags = part.tags;
    }
    Ok(())
}

/// Counting is far quicker than parsing, whose time goes by the tags and whose memory by the longest text.
struct Counted<R> {
    part: R,
    is_xml: bool,
    tags: usize,
    /// The bytes since the last read that had a tag.
    run: usize,
}

impl<R> Counted<R> {
    fn is_past_limit(&self) -> bool {
        self.tags > MAX_TAGS || self.is_xml && self.run > MAX_TEXT_BYTES
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.part.read(buffer)?;
        let tags = buffer[..length].iter().filter(|&&byte| byte == b'<').count();
        self.tags += tags;
        self.run = if tags == 0 { self.run + length } else { 0 };
        if self.is_past_limit() { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}

fn check_kept(part: &mut dyn Read) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
    let mut buffer = Vec::new();
    let mut sheets = BTreeSet::new();
    let mut elements: usize = 0;
    let mut longest = ELEMENT_BYTES;
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        elements += 1;
        longest = attributes(&element).map(|(_, value)| value.len()).fold(longest, usize::max);
        if elements.saturating_mul(longest) > MAX_KEPT_BYTES {
            return Err(Error::limit("the workbook has more styles or different texts than the limit"));
        }
        // The one part would be unpacked again for each of them.
        if sheet_of(&element).is_some_and(|sheet| !sheets.insert(sheet)) {
            return Err(damaged("two sheets are the same part"));
        }
    }
}

fn attributes<'a>(element: &'a BytesStart) -> impl Iterator<Item = (String, String)> + 'a {
    let mut all = element.attributes();
    all.with_checks(false);
    all.map_while(Result::ok).map(|own| (own.key.local_name().as_ref().to_string(), own.value.to_string()))
}

/// What an element calls the part of a sheet: by its id in the list of sheets, and by its file in the list of parts.
fn sheet_of(element: &BytesStart) -> Option<String> {
    let value = |name: &str| attributes(element).find(|(key, _)| key == name).map(|(_, value)| value);
    match element.local_name().as_ref() {
        "sheet" => value("id"),
        "Relationship" if value("Type")?.ends_with("/worksheet") => {
            value("Target")?.rsplit(['/', '\\']).next().map(str::to_ascii_lowercase)
        }
        _ => None,
    }
}
