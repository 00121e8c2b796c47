//! Reads the header, frames and chunks of an Aseprite file.

use glam::{IVec2, UVec2};

use super::{Cel, Layer, Sprite, SpriteFrame, Tiles, is_aseprite};
use crate::media::{AsepriteError, Tag};

const MAX_NESTING: u16 = 64;

/// The bytes that are still to be read. Numbers are little-endian.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], AsepriteError> {
        self.0.split_off(..count).ok_or(AsepriteError::Truncated)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], AsepriteError> {
        Ok(self.take(N)?.try_into().unwrap_or([0; N]))
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self, AsepriteError> {
        self.take(count).map(|_| self)
    }

    fn byte(&mut self) -> Result<u8, AsepriteError> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, AsepriteError> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Result<i16, AsepriteError> {
        self.array().map(i16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32, AsepriteError> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<UVec2, AsepriteError> {
        Ok(UVec2::new(self.word()?.into(), self.word()?.into()))
    }

    fn text(&mut self) -> Result<String, AsepriteError> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// A frame or a chunk, which begins with its length, those four bytes included.
    fn block(&mut self) -> Result<Self, AsepriteError> {
        let length = self.dword()? as usize;
        self.take(length.saturating_sub(4)).map(Self)
    }
}

impl<'a> Sprite<'a> {
    /// Reads a file's structure.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, AsepriteError> {
        if !is_aseprite(bytes) {
            return Err(AsepriteError::WrongFormat);
        }
        let mut file = Bytes(bytes);
        let mut header = Bytes(file.take(128)?);
        let (frames, size, depth, flags) = (header.skip(6)?.word()?, header.size()?, header.word()?, header.dword()?);
        let (speed, transparent_index) = (header.word()?, header.skip(8)?.byte()?);
        if ![8, 16, 32].contains(&depth) {
            return Err(AsepriteError::UnknownDepth(depth));
        }
        let mut sprite = Self {
            size,
            transparent_index,
            bytes_per_pixel: usize::from(depth / 8),
            has_layer_opacity: flags & 1 != 0,
            blends_groups: flags & 2 != 0,
            ..Self::default()
        };
        let [wide, high] = header.skip(5)?.array()?;
        if wide != high && wide.min(high) > 0 {
            sprite.unused.push(("pixel ratio", format!("{wide}:{high}")));
        }
        for number in 1..=frames {
            sprite.read_frame(&mut file, speed).map_err(|cause| cause.in_frame(number.into()))?;
        }
        Ok(sprite)
    }

    fn read_frame(&mut self, file: &mut Bytes<'a>, usual_millis: u16) -> Result<(), AsepriteError> {
        let mut bytes = file.block()?;
        if bytes.word()? != 0xf1fa {
            return Err(AsepriteError::BadFrameHeader);
        }
        let (old_count, millis, count) = (bytes.word()?, bytes.word()?, bytes.skip(2)?.dword()?);
        let mut frame =
            SpriteFrame { millis: if millis > 0 { millis } else { usual_millis }.into(), ..Default::default() };
        for _ in 0..if count > 0 { count } else { old_count.into() } {
            let chunk = &mut bytes.block()?;
            match chunk.word()? {
                0x0004 => frame.read_old_palette(chunk, 255)?,
                0x0011 => frame.read_old_palette(chunk, 63)?,
                0x2019 => frame.read_palette(chunk)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => frame.cels.extend(self.read_cel(chunk)?),
                0x2018 => self.read_tags(chunk)?,
                0x2020 if chunk.dword()? & 1 != 0 => self.unused.push(("user data", chunk.text()?)),
                0x2022 => self.unused.push(("slices", chunk.skip(12)?.text()?)),
                0x2023 => self.read_tileset(chunk)?,
                _ => {}
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn read_layer(&mut self, chunk: &mut Bytes) -> Result<(), AsepriteError> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend_mode, opacity, name) = (chunk.skip(4)?.word()?, chunk.byte()?, chunk.skip(3)?.text()?);
        if depth > MAX_NESTING {
            return Err(AsepriteError::NestedTooDeeply { name, limit: MAX_NESTING });
        }
        let mut outwards = std::iter::successors(self.layers.len().checked_sub(1), |index| self.layers[*index].parent);
        let parent = outwards.find(|index| self.layers[*index].depth < depth);
        self.layers.push(Layer {
            visible: flags & (VISIBLE | REFERENCE) == VISIBLE && parent.is_none_or(|index| self.layers[index].visible),
            is_background: flags & BACKGROUND != 0,
            is_group: kind == 1,
            opacity: if self.has_layer_opacity { opacity } else { 255 },
            tileset: if kind == 2 { chunk.dword()? } else { 0 },
            parent,
            depth,
            blend_mode,
        });
        Ok(())
    }

    fn read_cel(&self, chunk: &mut Bytes<'a>) -> Result<Option<Cel<'a>>, AsepriteError> {
        let layer = usize::from(chunk.word()?);
        let at = IVec2::new(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        if layer >= self.layers.len() {
            return Err(AsepriteError::MissingLayer { number: layer + 1, count: self.layers.len() });
        }
        if kind == 1 {
            let linked = self.frames.get(usize::from(chunk.word()?)).ok_or(AsepriteError::LinkToLaterFrame)?;
            return Ok(linked.cels.iter().find(|cel| cel.layer == layer).map(|cel| Cel { z_index, ..*cel }));
        }
        let size = chunk.size()?;
        let tile_masks = match kind {
            0 | 2 => None,
            3 if chunk.word()? == 32 => {
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.skip(10).map(|_| Some(masks))?
            }
            _ => return Err(AsepriteError::UnknownCelKind),
        };
        Ok(Some(Cel { layer, at, opacity, z_index, size, data: chunk.0, is_compressed: kind != 0, tile_masks }))
    }

    fn read_tags(&mut self, chunk: &mut Bytes) -> Result<(), AsepriteError> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let frames = [chunk.word()?, chunk.word()?].map(usize::from);
            let (direction, repeat, name) = (chunk.byte()?, chunk.word()?.into(), chunk.skip(10)?.text()?);
            self.tags.push(Tag { name, frames, reverse: direction & 1 != 0, ping_pong: direction & 2 != 0, repeat });
        }
        Ok(())
    }

    fn read_tileset(&mut self, chunk: &mut Bytes<'a>) -> Result<(), AsepriteError> {
        const EXTERNAL: u32 = 1;
        const EMBEDDED: u32 = 2;
        let (id, flags, count, size) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        let name = chunk.skip(16)?.text()?;
        if flags & EMBEDDED == 0 {
            self.unused.push(("tilesets in other files", name));
        } else {
            let length = chunk.skip(if flags & EXTERNAL != 0 { 8 } else { 0 })?.dword()?;
            self.tilesets.push(Tiles { id, count, size, data: chunk.take(length as usize)? });
        }
        Ok(())
    }
}

impl SpriteFrame<'_> {
    fn read_palette(&mut self, chunk: &mut Bytes) -> Result<(), AsepriteError> {
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        // A pixel's index is one byte, so later entries are never drawn.
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            self.colors.push((index as u8, chunk.array()?));
            if has_name {
                chunk.text()?;
            }
        }
        self.has_new_palette = true;
        Ok(())
    }

    /// Files carry the old palette, which has no opacity, beside the new one for the sake of old programs.
    fn read_old_palette(&mut self, chunk: &mut Bytes, brightest: u16) -> Result<(), AsepriteError> {
        let mut index = 0u8;
        for _ in 0..if self.has_new_palette { 0 } else { chunk.word()? } {
            index = index.wrapping_add(chunk.byte()?);
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(|value| (u16::from(value) * 255 / brightest) as u8);
                self.colors.push((index, [red, green, blue, 255]));
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }
}
