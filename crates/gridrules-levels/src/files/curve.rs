//! A difficulty curve: a table of levels, and the win rate that each is to have.

use super::level_names::with_other_unknowns;
use super::{Encoding, LevelNames, LevelTable, TableFile};
use gridrules_core::error::{Error, Result, quoted};
use gridrules_core::notation::half_width;
use std::collections::BTreeMap;

/// What a spreadsheet calls its last row.
const SUMMARIES: [&str; 8] = ["total", "grand total", "sum", "average", "mean", "合计", "总计", "平均"];

/// The table of `--curve`.
#[doc(hidden)]
#[derive(Debug)]
pub struct Curve {
    /// In the table's order. There is at least one, and no name comes twice.
    pub rows: Vec<CurveRow>,
    /// What was skipped.
    pub notes: Vec<String>,
    file: TableFile,
}

#[doc(hidden)]
#[derive(Debug, Clone, PartialEq)]
pub struct CurveRow {
    pub level: String,
    /// Between 0 and 1.
    pub win_rate: f64,
    line: usize,
}

impl Curve {
    /// Reads the contents of a CSV file or a workbook. The levels need not exist.
    ///
    /// # Errors
    /// As [`TableFile::read`] and [`LevelTable::read`]; or there is no row, a row has no win rate, or a level has two.
    pub fn read(bytes: &[u8], encoding: Encoding) -> Result<Self> {
        let file = TableFile::read(bytes, encoding, &["level", "win_rate"])?;
        let (rows, notes) = read_rows(&file.text).map_err(|error| file.placed(error))?;
        rows.iter().try_for_each(|row| file.check_line(row.line))?;
        let notes = notes.iter().map(|note| file.placed_note(note)).collect();
        Ok(Self { rows, notes, file })
    }

    /// Puts a row's line, or its sheet and cell, before an error about its name.
    pub fn error_at(&self, row: &CurveRow, error: Error) -> Error {
        self.file.placed(error.at(format!("line {}", row.line)))
    }

    /// The place of each row's level and its win rate, in the table's order.
    ///
    /// # Errors
    /// A name fits no level or several, or two names mean one level.
    pub fn targets(&self, levels: &LevelNames) -> Result<Vec<(usize, f64)>> {
        let mut targets = Vec::new();
        let mut rows_by_place = BTreeMap::new();
        for row in &self.rows {
            let names = self.rows.iter().map(|row| row.level.as_str());
            let unknown = |error| with_other_unknowns(self.error_at(row, error), names, levels);
            let place = levels.find(&row.level).map_err(unknown)?;
            if let Some(earlier) = rows_by_place.insert(place, row) {
                let names = [row, earlier].map(|row| quoted(&row.level)).join(" and ");
                return Err(self.error_at(row, Error::params(format!("{names} are the same level; delete one row"))));
            }
            targets.push((place, row.win_rate));
        }
        Ok(targets)
    }
}

fn read_rows(text: &str) -> Result<(Vec<CurveRow>, Vec<String>)> {
    let LevelTable { rows: mut written, mut notes, .. } = LevelTable::read(text, ["win_rate"])?;
    if let Some(last) = written.pop_if(|row| SUMMARIES.contains(&row.level.to_lowercase().as_str())) {
        notes.push(format!("line {} was skipped, as a summary of the others", last.line));
    }
    let mut rows = Vec::new();
    let mut rates = BTreeMap::new();
    let mut first_repeat = None;
    for row in written {
        let line = row.line;
        let at_line = |error: Error| error.at(format!("line {line}"));
        let win_rate = read_win_rate(&row.cells[0]).map_err(at_line)?;
        let name = quoted(&row.level);
        match rates.insert(row.level.clone(), win_rate) {
            None => rows.push(CurveRow { level: row.level, win_rate, line }),
            Some(earlier) if earlier == win_rate => {
                first_repeat.get_or_insert(format!("line {line} has {name} again; repeated rows were skipped"));
            }
            Some(_) => {
                let fault = format!("the level {name} has another win rate further up; delete one of its rows");
                return Err(at_line(Error::params(fault)));
            }
        }
    }
    if rows.is_empty() {
        return Err(Error::params("the table has no row with a level and its win_rate; write one for each level"));
    }
    notes.extend(first_repeat);
    Ok((rows, notes))
}

/// Reads `0.4`, `0,4`, `40%` and `40,0 %`.
fn read_win_rate(cell: &str) -> Result<f64> {
    let plain: String = cell.trim_start_matches('\'').chars().map(half_width).collect();
    let plain = plain.replace(',', ".");
    let percent = plain.strip_suffix('%').or(plain.strip_prefix('%'));
    // Moving the point in the text makes 33.3% the very number that 0.333 is.
    let number = percent.map_or(plain.clone(), |percent| format!("{}e-2", percent.trim()));
    let advice = match number.parse::<f64>() {
        Ok(share) if share > 0.0 && share < 1.0 => return Ok(share),
        Ok(share) if share == 0.0 || share == 1.0 => "write a share between 0 and 1, such as 1% or 99%".into(),
        Ok(number) if percent.is_none() && number > 1.0 && number < 100.0 => {
            format!("if that is in percent, write {number}%")
        }
        _ => "write a share between 0 and 1, as 0.4 or as 40%".to_string(),
    };
    Err(Error::params(format!("win_rate is {}; {advice}", quoted(cell))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Curve> {
        Curve::read(text.as_bytes(), Encoding::default())
    }

    fn targets(text: &str) -> Result<Vec<(usize, f64)>> {
        let mut levels = LevelNames::default();
        levels.add("First Swap", Some("levels/01.json"));
        levels.add("Jelly", Some("levels/02.json"));
        read(text)?.targets(&levels)
    }

    #[test]
    fn a_curve_reads_the_same_however_it_was_saved() {
        for text in [
            "level,win_rate\nJelly,0.333\n01.json,0.9\n",
            "World 1\r\n\r\nWin Rate;Level\r\n0,333;02\r\n90\u{a0}%;1\r\n61,65%;Average",
            "level\twin_rate\njelly\t３３.３％\nFirst Swap\t.9\njelly\t33,3%\nlater\t",
        ] {
            assert_eq!(targets(text), Ok(vec![(1, 0.333), (0, 0.9)]), "{text}");
        }
    }

    #[test]
    fn the_levels_of_a_curve_need_not_exist() {
        let curve = read("level,win_rate\n007,40%\nnew,\n").unwrap();
        assert_eq!(curve.rows, [CurveRow { level: "007".into(), win_rate: 0.4, line: 2 }]);
        assert_eq!(curve.notes, ["line 3 has no win_rate, and was skipped"]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rows, cause) in [
            ("", "the table has no row"),
            ("01,40", "line 2: win_rate is \"40\"; if that is in percent, write 40%"),
            ("01,100%", "such as 1% or 99%"),
            ("01,NaN", "as 0.4 or as 40%"),
            ("01,-0.4", "as 0.4 or as 40%"),
            ("01,0,4", "line 2: the row has 3 cells under 2 headings"),
            ("01,0.4\n01,0.5", "line 3: the level \"01\" has another win rate"),
            ("01,0.4\nFirst Swap,0.5", "line 3: \"First Swap\" and \"01\" are the same level"),
            ("01,0.4\nJely,0.5", "line 3: no level is called \"Jely\""),
        ] {
            let error = targets(&format!("level,win_rate\n{rows}")).unwrap_err().to_string();
            assert!(error.contains(cause), "{rows}: {error}");
        }
    }
}
