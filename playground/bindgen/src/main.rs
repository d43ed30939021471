//! `bindgen MODULE FOLDER`. The `wasm-bindgen` command would do the same, but only in the very
//! version that the module was built with.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail};
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    pack(&Path::new(folder).join("binding_bg.wasm"))
}

/// xz leaves a quarter less than gzip, and many hosts would not compress the module at all.
fn pack(module: &Path) -> Result<()> {
    let packed = File::create(module.with_added_extension("xz"))?;
    let mut writer = XzWriter::new(packed, XzOptions::with_preset(6))?;
    std::io::copy(&mut File::open(module)?, &mut writer)?;
    writer.finish()?;
    Ok(())
}
