//! The C# package in `bindings/csharp`.

use crate::selection::Selection;
use crate::shell::{root, run, target};
use crate::tools::dotnet;
use crate::{native, transcripts};
use anyhow::Result;
use std::fs;

pub const FOLDER: &str = "bindings/csharp";

pub fn test() -> Result<()> {
    let (library, built) =
        (native::shared_library(&native::build(&Selection::default(), "quick")?), target().join("csharp"));
    let mut format = dotnet("format whitespace . --folder --verify-no-changes")?;
    run(format.current_dir(root().join(FOLDER)))?;
    // Unity would import a `bin` or an `obj` inside the package.
    let mut build = dotnet("build Tests~ --nologo --verbosity quiet --disable-build-servers --artifacts-path")?;
    run(build.arg(&built).current_dir(root().join(FOLDER)))?;
    let programs = built.join("bin/Tests/debug");
    fs::copy(library, native::shared_library(&programs))?;
    let tests = |arguments: &[&str]| {
        let mut command = dotnet("")?;
        command.arg(programs.join("Tests.dll")).args(arguments);
        Ok(command)
    };
    transcripts::check("C#", true, || tests(&["relay"]))?;
    run(&mut tests(&[])?)
}
