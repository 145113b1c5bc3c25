//! The files of weights and networks that ship with Motley.

/// The contents of the file of that name, if there is one.
#[cfg(not(all(target_family = "wasm", feature = "fetched-weights")))]
pub(crate) fn shipped(name: &str) -> Option<Vec<u8>> {
    static FILES: include_dir::Dir<'_> = include_dir::include_dir!("$OUT_DIR/weights");
    let inflated = miniz_oxide::inflate::decompress_to_vec(FILES.get_file(name)?.contents());
    Some(inflated.expect("build.rs has compressed it"))
}

/// The contents of the file of that name, if there is one. The host's global function `fetchWeights` gives them.
#[cfg(all(target_family = "wasm", feature = "fetched-weights"))]
pub(crate) fn shipped(name: &str) -> Option<Vec<u8>> {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = fetchWeights)]
        fn fetch_weights(name: &str) -> Option<Vec<u8>>;
    }
    fetch_weights(name)
}
