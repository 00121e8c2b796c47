//! The effects that are built in. Each is an ordinary shader, read when it is first used.

use std::sync::{Arc, LazyLock};

use super::Shader;
use crate::settings::StockEffect;

type Stock = LazyLock<Arc<Shader>>;

fn built_in(text: &str) -> Arc<Shader> {
    Arc::new(Shader::compile("", text.as_bytes()).expect("a built-in shader compiles"))
}

#[cfg(feature = "gpu")]
pub(crate) static BLUR: Stock = LazyLock::new(|| built_in(include_str!("stock/blur.wgsl")));
pub(crate) static RIPPLE: Stock = LazyLock::new(|| built_in(include_str!("stock/ripple.wgsl")));
static BLOOM: Stock = LazyLock::new(|| built_in(include_str!("stock/bloom.wgsl")));
static VIGNETTE: Stock = LazyLock::new(|| built_in(include_str!("stock/vignette.wgsl")));
static GRADE: Stock = LazyLock::new(|| built_in(include_str!("stock/grade.wgsl")));
static CRT: Stock = LazyLock::new(|| built_in(include_str!("stock/crt.wgsl")));

impl Shader {
    /// The shader of a built-in effect.
    pub fn stock(effect: StockEffect) -> Option<&'static Arc<Self>> {
        match effect {
            StockEffect::Bloom => Some(&BLOOM),
            StockEffect::Vignette => Some(&VIGNETTE),
            StockEffect::Grade => Some(&GRADE),
            StockEffect::Crt => Some(&CRT),
            StockEffect::Custom => None,
        }
    }
}
