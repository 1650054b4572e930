declare module 'gecko-profiler-demangle/index_bg.js' {
  export const __wbg_set_wasm: (exports: WebAssembly.Exports) => void;
  export const __wbindgen_init_externref_table: () => void;
  export const demangle_any: (symbol: string) => string;
}

declare module 'gecko-profiler-demangle/index_bg.wasm?url&inline' {
  const dataUrl: string;
  export default dataUrl;
}
