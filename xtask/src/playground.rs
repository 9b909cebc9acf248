//! The playground: a static site over the npm package.

use crate::js;
use crate::shell::run;
use crate::tools::{apt, is_installed, node, npm_install};
use anyhow::Result;

const FOLDER: &str = "playground";

fn script(name: &str) -> Result<()> {
    run(&mut node(FOLDER, &format!("npm run --silent {name}"))?)
}

/// Fills `playground/dist`.
pub fn build() -> Result<()> {
    js::build()?;
    npm_install(FOLDER)?;
    script("build")
}

/// Serves on loopback, as `vite.config.ts` has it, until it is interrupted.
pub fn serve() -> Result<()> {
    build()?;
    script("serve")
}

pub fn test() -> Result<()> {
    build()?;
    script("check")?;
    if std::env::var_os("CHROMIUM").is_none() && !["chromium-browser", "google-chrome"].into_iter().any(is_installed) {
        apt(&["chromium"], &["chromium"])?;
    }
    script("test")
}
