//! Finds out whether a window can open at all, since Bevy would only panic.

use bevy::tasks::block_on;

pub(super) fn check() -> Result<(), String> {
    #[cfg(all(unix, not(target_os = "macos")))]
    if x11rb::connect(None).is_err() {
        return Err(
            "there is no display to open a window on; Last Dance needs X11 or XWayland".to_owned(),
        );
    }
    let backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY);
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    if block_on(instance.enumerate_adapters(backends)).is_empty() {
        return Err(
            "there is no graphics adapter; install a Vulkan driver, such as Mesa's software one"
                .to_owned(),
        );
    }
    Ok(())
}
