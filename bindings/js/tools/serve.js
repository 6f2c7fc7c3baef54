// Bundles the example and serves it on this machine. The tests import it, and `./dev js example` runs it.
import { context } from "esbuild";
import { fileURLToPath } from "node:url";

export async function serveExample() {
    const folder = fileURLToPath(new URL("../example", import.meta.url));
    const bundler = await context({
        absWorkingDir: folder,
        entryPoints: ["main.js"],
        loader: { ".wasm": "file", ".salvo": "text" },
        bundle: true,
        format: "esm",
        outdir: "bundle",
        write: false,
    });
    const { port } = await bundler.serve({ host: "127.0.0.1", port: 0, servedir: folder });
    return { address: `http://127.0.0.1:${port}/`, stop: () => bundler.dispose() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(`Open ${(await serveExample()).address}`);
