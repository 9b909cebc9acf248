//! Prints the schemas of levels and calls, for `cargo xtask generate`.

fn main() {
    println!("{}", serde_json::json!({"level": gridrules::level_schema(), "calls": gridrules::calls_schema()}));
}
