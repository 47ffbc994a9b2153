// What wasm-bindgen writes as game.js.
export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
