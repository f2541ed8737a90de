// Bundles the browser's code into one script and one style sheet, with the font inside it.
import { build } from "./build-notices.js";

await build({
  entryPoints: [
    { in: "src/page/main.tsx", out: "page" },
    { in: "src/page/styles/page.css", out: "page" },
  ],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox115", "safari16.4"],
  loader: { ".woff2": "dataurl" },
  logLevel: "warning",
});
