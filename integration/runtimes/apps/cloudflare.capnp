using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "cloudflare.js", esModule = embed "cloudflare/cloudflare.js"),
        (name = "pdfium.wasm", wasm = embed "cloudflare/pdfium.wasm"),
      ],
    )),
    # The worker may fetch nothing.
    (name = "internet", network = (allow = [])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);
