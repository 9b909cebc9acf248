//! Levels must come back from a workbook that LibreOffice has opened and saved.

use crate::shell::{cargo, run};
use crate::tools::apt;
use anyhow::Result;

pub fn check() -> Result<()> {
    apt(&["localc"], &["libreoffice-calc"])?;
    let mut test = cargo("test -p gridrules-cli --test command workbooks::every_level_comes_back");
    run(test.env("GRIDRULES_SOFFICE", "soffice"))
}
