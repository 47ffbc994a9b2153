//! Hands over a world that has no folder to be saved in, as one packed file.

/// Says where it went.
#[cfg(not(target_family = "wasm"))]
pub(super) fn download(bytes: &[u8]) -> Result<String, String> {
    let kept = super::store::keep_elsewhere(bytes, ".cif");
    kept.map(|path| format!("The world is in {}.", path.display()))
        .map_err(|error| error.to_string())
}

/// Says where it went.
#[cfg(target_family = "wasm")]
pub(super) fn download(bytes: &[u8]) -> Result<String, String> {
    use web_sys::{
        Blob, HtmlAnchorElement, Url,
        js_sys::{Array, Uint8Array},
        wasm_bindgen::{JsCast, JsValue},
    };

    const NAME: &str = "world.cif";
    let follow_a_link = || -> Result<(), JsValue> {
        let document = web_sys::window()
            .and_then(|it| it.document())
            .ok_or("there is no page")?;
        let link: HtmlAnchorElement = document.create_element("a")?.dyn_into()?;
        let file = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        link.set_href(&Url::create_object_url_with_blob(&file)?);
        link.set_download(NAME);
        link.click();
        Ok(())
    };
    follow_a_link()
        .map(|()| format!("Downloaded {NAME}."))
        .map_err(|error| format!("{error:?}"))
}
