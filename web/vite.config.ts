import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** The page may load only what its own host has. `blob:` is how a search is cancelled. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; img-src 'self' data:";

export default defineConfig({
  base: "./",
  assetsInclude: ["**/*.bin"],
  build: { assetsInlineLimit: (file) => (file.endsWith(".svg") ? true : undefined) },
  worker: { format: "es" },
  plugins: [
    {
      name: "content-security-policy",
      apply: "build",
      transformIndexHtml: () => [
        { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
      ],
    },
    VitePWA({
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,bin,svg,png}"],
        maximumFileSizeToCacheInBytes: 15e6,
        clientsClaim: true,
      },
      manifest: {
        name: "Antumbra",
        short_name: "Antumbra",
        description: "Play and analyse Othello with a strong engine, offline.",
        theme_color: "#0d0b22",
        background_color: "#0d0b22",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon.png", sizes: "512x512", type: "image/png" },
          { src: "icon.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
    }),
  ],
});
