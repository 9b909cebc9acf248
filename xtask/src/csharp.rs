//! The C# package in `bindings/csharp`.

use crate::selection::Selection;
use crate::shell::{root, run, target};
use crate::tools::dotnet;
use crate::{manual, native, transcripts};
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
    let (usings, body) = manual::examples("docs/hosts/csharp.md", "csharp", |line| line.starts_with("using G"))?;
    let (test, source) = ("public static void TheManualRuns(Engine _)", built.join("Manual.cs"));
    fs::create_dir_all(&built)?;
    fs::write(&source, format!("{usings}internal static partial class Tests {{ {test} {{\n{body}}} }}\n"))?;
    run(build.arg(&built).env("GridrulesManual", source).current_dir(root().join(FOLDER)))?;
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
