//! A studio's table of attempts and wins.

use super::level_names::with_other_unknowns;
use super::sheet::whole_number;
use super::{LevelNames, LevelTable};
use crate::jsonc::unreadable;
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::notation::half_width;
use std::collections::BTreeMap;

const COLUMNS: [&str; 2] = ["attempts", "wins"];
/// What stands between groups of three digits, somewhere in the world.
const GROUP_MARKS: [char; 8] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];
/// What a spreadsheet calls its last row.
const SUMS: [&str; 5] = ["total", "grand total", "sum", "合计", "总计"];

/// How often players tried each level, and how often they won.
#[doc(hidden)]
#[derive(Debug)]
pub struct Attempts {
    /// The attempts and the wins, by the place of the level.
    pub counts: BTreeMap<usize, [u64; 2]>,
    /// What was skipped or added up.
    pub notes: Vec<String>,
}

impl Attempts {
    /// [`Self::read`] for the contents of a CSV file or a workbook.
    ///
    /// # Errors
    /// As that, and as [`TableFile::read`](super::TableFile::read).
    #[cfg(feature = "workbooks")]
    pub fn read_file(bytes: &[u8], encoding: super::Encoding, levels: &LevelNames) -> Result<Self> {
        let file = super::TableFile::read(bytes, encoding, &["level", "attempts", "wins"])?;
        let Self { counts, notes } = Self::read(&file.text, levels).map_err(|error| file.placed(error))?;
        Ok(Self { counts, notes: notes.iter().map(|note| file.placed_note(note)).collect() })
    }

    /// Rows of the same level are added up.
    ///
    /// # Errors
    /// As [`LevelTable::read`], or a row has an unknown level, no whole number, or more wins than attempts.
    pub fn read(text: &str, levels: &LevelNames) -> Result<Self> {
        let mut table = LevelTable::read(text, COLUMNS)?;
        let is_sum = |name: &str| SUMS.contains(&name.to_lowercase().as_str()) && !levels.has(name);
        if let Some(last) = table.rows.pop_if(|row| is_sum(&row.level)) {
            table.notes.push(format!("line {} was skipped, as the sum of the others", last.line));
        }
        check_thousands(&table)?;

        let mut counts = BTreeMap::<usize, [u64; 2]>::new();
        let mut first_repeat = None;
        for row in &table.rows {
            let at_line = |error: Error| error.at(format!("line {}", row.line));
            let names = table.rows.iter().map(|row| row.level.as_str());
            let place = levels.find(&row.level).map_err(|error| with_other_unknowns(at_line(error), names, levels))?;
            let own = read_row(&row.cells).map_err(at_line)?;
            if counts.contains_key(&place) {
                first_repeat.get_or_insert(row);
            }
            let sums = counts.entry(place).or_default();
            *sums = [0, 1].map(|column| sums[column].saturating_add(own[column]));
        }
        let repeat = first_repeat.map(|row| {
            format!("line {} has {} again; the rows of one level were added up", row.line, quoted(&row.level))
        });
        Ok(Self { counts, notes: table.notes.into_iter().chain(repeat).collect() })
    }
}

fn read_row(cells: &[String; 2]) -> Result<[u64; 2]> {
    let [attempts, wins] = [0, 1].map(|column| {
        let fault = || format!("{} is {}; write a whole number from 0", COLUMNS[column], quoted(&cells[column]));
        count(&cells[column]).ok_or_else(|| Error::params(fault()))
    });
    let (attempts, wins) = (attempts?, wins?);
    if wins > attempts {
        return Err(Error::params(format!(
            "there are {wins} wins in only {attempts} attempts; attempts must count every game, won or lost"
        )));
    }
    Ok([attempts, wins])
}

/// Reads `1234`, `1234.0`, `1234,00`, `1,234`, `1.234`, `1 234` and `1,234.00`.
fn count(cell: &str) -> Option<u64> {
    let plain: String = cell.trim_start_matches('\'').chars().map(half_width).collect();
    let without_decimals = || plain.trim_end_matches('0').strip_suffix(['.', ',']);
    let digits = ungrouped(&plain).or_else(|| without_decimals().map(|whole| ungrouped(whole).unwrap_or(whole.into())));
    match digits {
        Some(digits) => digits.parse().ok(),
        None => whole_number(&plain)?.try_into().ok(),
    }
}

/// The digits of a number that is written in groups of three.
fn ungrouped(number: &str) -> Option<String> {
    let mark = number.chars().find(|letter| GROUP_MARKS.contains(letter))?;
    let (first, rest) = number.split_once(mark)?;
    let is_grouped = first.len() <= 3 && !first.starts_with('0') && rest.split(mark).all(|group| group.len() == 3);
    (is_grouped && !first.is_empty()).then(|| number.replace(mark, ""))
}

/// `12.000` is twelve thousand among other grouped numbers. Where a whole column ends so, it may be twelve.
fn check_thousands(table: &LevelTable<2>) -> Result<()> {
    let decimals: &[&str] = if table.separator == ',' { &[".000"] } else { &[".000", ",000"] };
    for (column, name) in COLUMNS.iter().enumerate() {
        let all_end_in = |ending: &&str| table.rows.iter().all(|row| row.cells[column].ends_with(ending));
        let doubtful = table.rows.iter().find(|row| ungrouped(&row.cells[column]).is_some());
        if let Some(row) = doubtful.filter(|_| decimals.iter().any(all_end_in)) {
            return Err(unreadable(format!(
                "line {}: {name} is {}, whose zeros may be thousands or decimals; save the column as plain digits",
                row.line,
                quoted(&row.cells[column])
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Attempts> {
        let mut levels = LevelNames::default();
        levels.add("First Swap", Some("levels/a/01.json"));
        levels.add("Jelly, again", Some("levels/a/jelly.json"));
        levels.add("twin", Some("levels/a/twin.json"));
        levels.add("twin", Some("levels\\b\\twin.json"));
        Attempts::read(text, &levels)
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        for text in [
            "level,attempts,wins\nFirst Swap,12000,1234\n\"Jelly, again\",40,0\n",
            "sep=;\nWins;Note;Attempts;Level\n1.234;\"a;\nb\";12.000;01.json\n0,0;;40,00;jelly\n;;;\n",
            "Week 3, all players\n\n LEVEL \t attempts \t wins\n1\t12 000\t1234.0\n\nJELLY.JSON\t４０\t0\nTotal\t12040\t1234",
            ",level,attempts,wins,\n0,=\"01\",\"12,000.00\",\"1,234\",\n1,levels\\a\\jelly,4e1,0,\nfrom the database,,,,",
            "| level | attempts | wins |\n|---|--:|--:|\n| first  swap | 12000 | 1234 |\n| 'Jelly, again | 40 | 0 |",
            "level,attempts,wins\n01,11000,1000\njelly,40,0\n\u{feff}level,attempts,wins\n1.0,1000,234\na/twin,,",
        ] {
            let counts = read(text).unwrap_or_else(|error| panic!("{text}: {error}")).counts;
            assert_eq!(counts, [(0, [12000, 1234]), (1, [40, 0])].into(), "{text}");
        }
    }

    #[test]
    fn an_accent_may_be_stored_apart_from_its_letter() {
        let mut levels = LevelNames::default();
        levels.add("first", Some("e\u{301}te\u{301}.json"));
        assert_eq!(levels.find("été"), Ok(0));
    }

    #[test]
    fn what_was_skipped_or_added_up_is_told() {
        let notes = read("level,attempts,wins\n01,9,1\nb/twin,,\n01,9,1\ntotal,18,2").unwrap().notes;
        assert_eq!(notes.iter().map(|note| &note[..6]).collect::<Vec<_>>(), ["line 3", "line 5", "line 4"]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rows, cause) in [
            ("01,10,11", "line 2: there are 11 wins in only 10 attempts"),
            ("\n\njely,10,1", "line 4: no level is called \"jely\" (did you mean \"jelly\"?)"),
            ("x,10,1\ny,10,1\n01,10,1", "(2 of the 3 rows have an unknown level)"),
            ("twin,10,1", "may mean levels/a/twin.json or levels\\b\\twin.json"),
            ("01,10,40%", "line 2: wins is \"40%\""),
            ("01,10,0.400", "wins is \"0.400\""),
            ("01,-10,0", "attempts is \"-10\""),
            ("01,1e30,0", "attempts is \"1e30\""),
            ("01,10,", "line 2: the column wins is empty"),
            ("01,1,200,30", "line 2: the row has 4 cells under 3 headings"),
            ("\"01,10,1\njelly,10,1", "line 2: a quote is opened and not closed"),
            ("01,500.000,20\njelly,40.000,3", "may be thousands or decimals"),
        ] {
            let error = read(&format!("level,attempts,wins\n{rows}")).unwrap_err().to_string();
            assert!(error.contains(cause), "{rows}: {error}");
        }
        for (text, cause) in [
            ("", "no line has the headings level, attempts, wins"),
            ("01,10,1", "no line has the headings"),
            ("title\nlevel;tries;wins", "line 2 has no heading \"attempts\""),
            ("level,attempts,wins,Wins", "the heading \"wins\" twice"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
