//! The parts of the game's pack, which `page/loader.js` fetches. They stay with the page, and only the file that is
//! being read is copied into the runtime's memory.

use std::io;

use anyhow::{Result, anyhow};
use ledge_engine::pack::{Pack, Storage};
use web_sys::{
    js_sys::{Array, Function, Reflect, Uint8Array},
    wasm_bindgen::{JsCast, JsValue},
};

use super::{browser, browser_error};

/// A member of what the loader lends the runtime.
fn from_loader(name: &str) -> Result<JsValue, JsValue> {
    Reflect::get(&Reflect::get(&browser(), &"ledgePack".into())?, &name.into())
}

fn call_loader(name: &str, first: &Array, second: &Array) -> Result<JsValue> {
    let function = from_loader(name).and_then(JsCast::dyn_into::<Function>);
    function.and_then(|function| function.call2(&JsValue::NULL, first, second)).map_err(browser_error)
}

fn bytes_of(part: usize) -> Option<Uint8Array> {
    Reflect::get_u32(&from_loader("parts").ok()?, part as u32).ok()?.dyn_into().ok()
}

pub struct Downloads;

impl Storage for Downloads {
    fn length(&self, part: usize) -> Option<u64> {
        bytes_of(part).map(|bytes| bytes.length().into())
    }

    fn read(&self, part: usize, start: u64, buffer: &mut [u8]) -> io::Result<()> {
        let end = start + buffer.len() as u64;
        let bytes =
            bytes_of(part).filter(|bytes| end <= u64::from(bytes.length())).ok_or(io::ErrorKind::UnexpectedEof)?;
        bytes.subarray(start as u32, end as u32).copy_to(buffer);
        Ok(())
    }
}

/// Has the page fetch the later parts, one after the other.
pub fn fetch_later_parts(pack: &Pack) -> Result<()> {
    let names = pack.parts().iter().map(|part| JsValue::from(part.file_name())).collect();
    let lengths = pack.parts().iter().map(|part| JsValue::from(part.length as f64)).collect();
    call_loader("fetchLaterParts", &names, &lengths).map(drop)
}

/// Has the page fetch some parts at once. It covers the game for as long as any are `awaited`, and is told in each
/// frame until none is. Fails if the server does not have one of those.
pub fn ask_for_parts(awaited: &[usize], wanted: &[usize]) -> Result<()> {
    let [awaited, wanted] = [awaited, wanted].map(|parts| parts.iter().map(|it| JsValue::from(*it as u32)).collect());
    call_loader("askFor", &awaited, &wanted)?.as_string().map_or(Ok(()), |failure| Err(anyhow!(failure)))
}
