//! The command as a server of calls. It needs Linux.

use super::{gridrules, peak_megabytes_of};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

pub struct Cost {
    pub reply: String,
    pub ms: f64,
    pub megabytes: f64,
}

impl Cost {
    pub fn is_answer(&self) -> bool {
        self.reply.starts_with(r#"{"jsonrpc":"2.0","id":1,"result""#)
    }

    pub fn is_past_limit(&self) -> bool {
        !self.is_answer() && self.reply.contains(r#""kind":"limit""#)
    }

    pub fn result(&self) -> Result<Value> {
        ensure!(self.is_answer(), "{:.200}", self.reply);
        Ok(serde_json::from_str::<Value>(&self.reply)?["result"].take())
    }
}

pub fn request(method: &str, params: impl std::fmt::Display) -> String {
    format!(r#"{{"jsonrpc": "2.0", "id": 1, "method": "{method}", "params": {params}}}"#)
}

/// A warm `gridrules rpc` that is capped at 1 GiB.
pub struct Server {
    child: Child,
    input: ChildStdin,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Server {
    pub fn start() -> Result<Self> {
        let mut capped = Command::new("sh");
        capped.args(["-c", r#"ulimit -v 1048576 && exec "$0" rpc"#]).arg(gridrules().get_program());
        let mut child = capped.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipe")?;
        let mut server = Self { child, input, replies: BufReader::new(output).lines() };
        server.ask(&request("games", "{}"))?;
        Ok(server)
    }

    pub fn ask(&mut self, line: &str) -> Result<Cost> {
        let start = Instant::now();
        writeln!(self.input, "{line}")?;
        let reply = self.replies.next().context("the process died")??;
        let ms = start.elapsed().as_secs_f64() * 1e3;
        let megabytes = peak_megabytes_of(&self.child).context("this needs /proc")?;
        Ok(Cost { reply, ms, megabytes })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
