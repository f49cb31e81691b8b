//! Lets macroquad and wasm-bindgen share one module.
//!
//! miniquad imports its functions from a module named `env`, and ships them in a classic script,
//! `gl.js`. A small module, written here, passes them on, and the build points `env` at that.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wasmparser::{Parser, Payload};
use xshell::{Shell, cmd};

use crate::site::without_comments;

pub const ENV_SCRIPT: &str = "env.js";

/// wasm-bindgen's `glue`, importing from [`ENV_SCRIPT`] beside it. An import map would need Safari 16.4.
pub fn point_env_at(glue: &str) -> Result<String> {
    const IMPORT: &str = "from \"env\"";
    ensure!(glue.contains(IMPORT), "wasm-bindgen's script no longer says `{IMPORT}`");
    Ok(glue.replace(IMPORT, &format!("from \"./{ENV_SCRIPT}\"")))
}

/// The names and texts of the two scripts that modules with these `imports` need.
pub fn scripts(sh: &Shell, imports: &[String]) -> Result<[(&'static str, String); 2]> {
    let gl = sh.read_file(crate_folder(sh)?.join("js/gl.js"))?;
    // It stops the game with a dialog for want of depth textures, which we never use and WebKit may lack.
    let gl = gl.replace("alert(", "console.warn(");
    let gl = without_comments(&gl);
    Ok([(ENV_SCRIPT, pass_on(imports, &gl)?), ("gl.js", gl)])
}

/// A script in place of `env`, for a module that never opens miniquad's window.
pub fn stand_ins(imports: &[String]) -> String {
    let function =
        |name: &String| format!("export function {name}() {{ throw new Error(\"{name}\"); }}\n");
    imports.iter().map(function).collect()
}

fn crate_folder(sh: &Shell) -> Result<PathBuf> {
    let metadata = cmd!(sh, "cargo metadata --locked --format-version 1").quiet().read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let manifest = (metadata["packages"].as_array().into_iter().flatten())
        .find(|package| package["name"] == "miniquad")
        .and_then(|package| package["manifest_path"].as_str())
        .context("miniquad is not a dependency")?;
    Ok(PathBuf::from(manifest).with_file_name(""))
}

pub fn env_imports(module: &[u8]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::ImportSection(section) = payload? {
            for import in section.into_imports() {
                let import = import?;
                names.extend((import.module == "env").then(|| import.name.to_owned()));
            }
        }
    }
    Ok(names)
}

fn pass_on(names: &[String], gl: &str) -> Result<String> {
    let defined: Vec<&str> =
        gl.lines().filter_map(|line| line.trim_start().split([':', '(', ',']).next()).collect();
    let missing: Vec<&String> = names.iter().filter(|it| !defined.contains(&it.as_str())).collect();
    ensure!(missing.is_empty(), "the module imports {missing:?} from `env`, which gl.js lacks");
    Ok(format!("export const {{ {} }} = importObject.env;\n", names.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_that_the_script_lacks_fails_the_build() {
        let gl = "env: {\n  now: function () {},\n  glFlush() {},\n  init_webgl\n}";
        let known = ["now", "glFlush", "init_webgl"].map(String::from);
        assert_eq!(
            pass_on(&known, gl).unwrap(),
            "export const { now, glFlush, init_webgl } = importObject.env;\n"
        );
        assert!(pass_on(&["gl".to_owned()], gl).unwrap_err().to_string().contains("\"gl\""));
    }
}
