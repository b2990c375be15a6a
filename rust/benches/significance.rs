//! Prints the significance of each theorem of a graph in JSON, which `bench/significance.py` rates.
#![allow(clippy::print_stdout, reason = "the output is the benchmark's result")]

use std::error::Error;

use interesting_base::progress::NoProgress;
use interesting_scoring::facts::{Declaration, Facts, Key, Premises, Role, text_key};
use interesting_scoring::library::{Library, OWN_PACKAGE, Revision, UnlinkedModule, link};
use interesting_scoring::scores::{self, Given};
use serde_json::Value;

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// What stands for Lean's hash of `name`. The library also knows a constant by its [`text_key`].
fn key(name: &Value) -> Key {
    !text_key(text(name))
}

/// The module that has `theorems`.
fn module(theorems: &[Value]) -> UnlinkedModule<'_> {
    let mut facts = Facts::default();
    let mut keys = Vec::from_iter(theorems.iter().map(|theorem| key(&theorem["name"])));
    for theorem in theorems {
        let [own_lines, statement_length] = ["own_lines", "statement_length"]
            .map(|field| theorem[field].as_u64().unwrap_or(1) as u32);
        let declaration = Declaration {
            role: Role::THEOREM,
            own_lines,
            statement_length,
            ..Declaration::default()
        };
        facts.declarations.to_mut().push(declaration);
        facts.names.push(text(&theorem["name"]).bytes());
        let first = keys.len() as u32;
        keys.extend(theorem["premises"].as_array().into_iter().flatten().map(key));
        facts.cited.push(first..keys.len() as u32);
        facts.mentions.push([]);
        facts.uses.push([]);
    }
    facts.keys = keys.into();
    let path = text(&theorems[0]["module"]);
    UnlinkedModule {
        path,
        package: OWN_PACKAGE,
        revision: Revision::default(),
        imports: Vec::new(),
        facts,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let graph: Value = serde_json::from_reader(std::io::stdin().lock())?;
    let theorems = graph["theorems"].as_array().ok_or("the graph has no `theorems`")?;
    let modules = Vec::from_iter(theorems.chunk_by(|a, b| a["module"] == b["module"]).map(module));
    let mut library = Library::default();
    link(&mut library, &[], &modules, Premises::Cited, &NoProgress)?;
    let loaded = Vec::from_iter(0..modules.len() as u32);
    let nodes = scores::theorems(&library, &loaded, true);
    let edges: usize = nodes.iter().map(|&node| library.premises(node).len()).sum();
    eprintln!("{} theorems, {edges} premises", nodes.len());
    for score in scores::score(&library, &loaded, &Given::default(), &nodes, &NoProgress)? {
        println!("{}", score.significance);
    }
    Ok(())
}
