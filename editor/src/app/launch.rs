//! Opens the editor's window, on the best graphics device that works.

use std::{path::Path, sync::Arc};

use anyhow::{Result, anyhow};
use eframe::egui_wgpu::{WgpuError, WgpuSetupCreateNew};
use ledge_engine::{
    Document, Registry,
    gpu::{self, wgpu},
};

use super::{Editor, NAME};

/// Opens the editor's window, on a project if one is given, and returns when it is closed.
pub(crate) fn launch(project: Option<&Path>, registry: Registry) -> Result<()> {
    let mut document = project.map(|folder| Document::open(folder, registry.clone())).transpose()?;
    let mut failed_devices = 0;
    loop {
        let create = |context: &eframe::CreationContext| {
            let editor = Editor::new(context, registry.clone(), document.take(), eframe::storage_dir("ledge"));
            editor.keep_work_on_panic();
            Ok(Box::new(editor) as _)
        };
        // eframe tries one device. Its window is not shown before that has opened.
        match eframe::run_native(NAME, options(failed_devices), Box::new(create)) {
            Ok(()) => return Ok(()),
            Err(eframe::Error::Wgpu(WgpuError::RequestDeviceError(_))) => failed_devices += 1,
            Err(error) => {
                return Err(anyhow!("the editor needs a display and a {} driver: {error}", gpu::DRIVERS));
            }
        }
    }
}

fn options(failed_devices: usize) -> eframe::NativeOptions {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ledge")
        .with_title(NAME)
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    // Dithering would change the game's colours.
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = graphics_setup(failed_devices).into();
    #[cfg(any(target_os = "macos", windows))]
    options.event_loop_builder.replace(Box::new(configure_event_loop));
    options
}

/// Passes over the best devices, as many as have failed.
fn graphics_setup(failed_devices: usize) -> WgpuSetupCreateNew {
    let choose = move |adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>| {
        let mut adapters = gpu::usable_adapters(adapters, surface);
        adapters.sort_by_key(|adapter| adapter.get_info().device_type != wgpu::DeviceType::DiscreteGpu);
        adapters.into_iter().nth(failed_devices).ok_or_else(|| "no graphics device could be used".to_owned())
    };
    WgpuSetupCreateNew {
        native_adapter_selector: Some(Arc::new(choose)),
        // eframe's own asks for more than an old card has.
        device_descriptor: Arc::new(gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    }
}

/// The Quit in winit's default menu ends the program with no close request, so nothing could ask about unsaved work.
/// Without that menu, Cmd+Q arrives as a key.
#[cfg(target_os = "macos")]
fn configure_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

/// The editor runs on the thread of [`ledge_engine::stack::with_large_stack`].
#[cfg(windows)]
fn configure_event_loop(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
}
