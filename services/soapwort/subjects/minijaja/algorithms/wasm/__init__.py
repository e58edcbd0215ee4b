"""The native engine: MiniJaJa compiled to WebAssembly and run in wasmtime."""
