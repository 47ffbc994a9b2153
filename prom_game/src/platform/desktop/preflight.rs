//! Finds out whether a window can open at all, since Bevy would only panic.

use bevy::tasks::block_on;

pub(super) fn check() -> Result<(), String> {
    #[cfg(all(unix, not(target_os = "macos")))]
    check_display()?;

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

/// The window goes to Wayland whenever the environment names it, and otherwise to X11.
#[cfg(all(unix, not(target_os = "macos")))]
fn check_display() -> Result<(), String> {
    use std::{env, os::unix::net::UnixStream, path::PathBuf};

    let named = |variable| env::var_os(variable).filter(|it| !it.is_empty());
    if named("WAYLAND_SOCKET").is_some() {
        return Ok(());
    }
    let Some(display) = named("WAYLAND_DISPLAY") else {
        return x11rb::connect(None).map(drop).map_err(|_| {
            "there is no display to open a window on; Last Dance needs Wayland or X11".to_owned()
        });
    };
    let socket = PathBuf::from(named("XDG_RUNTIME_DIR").unwrap_or_default()).join(display);
    UnixStream::connect(&socket).map(drop).map_err(|error| {
        format!(
            "there is no display at {}: {error}; unset WAYLAND_DISPLAY to use X11",
            socket.display()
        )
    })
}
